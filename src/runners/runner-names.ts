/** In a file of their own, so that the command line and the editor can speak of runners without loading one. */

/** As a sentence names them. */
const TITLES = {
  pytest: "pytest",
  unittest: "unittest",
  django: "Django's runner",
  vitest: "vitest",
  jest: "jest",
  mocha: "mocha",
  node: "node:test",
};

export type RunnerName = keyof typeof TITLES;
export const RUNNER_NAMES = Object.keys(TITLES) as RunnerName[];

export const NO_RUNNER = `No test runner is set up in this project. Name one with --runner: ${RUNNER_NAMES.join(", ")}.`;

export function describeSuite({ runner, folder = "" }: { runner: RunnerName; folder?: string }): string {
  return TITLES[runner] + (folder && ` in ${folder.slice(0, -1)}`);
}

export function isForPython(runner: RunnerName): boolean {
  return runner === "pytest" || runner === "unittest" || runner === "django";
}
