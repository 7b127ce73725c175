/** The files that set up the test runners of JavaScript. They are read as text, and never run. */
import { posix } from "node:path";
import { parse as parseJson } from "jsonc-parser";

const RUNNER_FILE =
  /^(\.mocharc.*|(jest|vitest|vite|playwright|karma|cypress|ava)\.(config|conf|setup|workspace)\..+|setupTests\..+)$/;
const TOOLING_FILE =
  /^(package(-lock)?\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-(lock|workspace)\.yaml|bun\.lockb?|[tj]sconfig.*\.json|\.(babelrc|swcrc).*|babel\.config\..+)$/;

/** Whether a runner loads the file by itself, for all the tests in its folder. */
export function isRunnerFile(path: string): boolean {
  return RUNNER_FILE.test(posix.basename(path));
}

/** Whether the file decides how the tests in its folder are built or run. */
export function isScriptConfiguration(path: string): boolean {
  return isRunnerFile(path) || TOOLING_FILE.test(posix.basename(path));
}

/** The part of a file that is for a runner, and so may name the files that it loads first. */
export function runnerSettingsIn(path: string, read: () => string | undefined): string | undefined {
  if (posix.basename(path) !== "package.json") return isRunnerFile(path) ? read() : undefined;
  const { jest, mocha, ava, scripts } = (parseJson(read() ?? "") ?? {}) as Record<string, unknown>;
  const commands = Object.entries(scripts ?? {}).filter(([name]) => name.startsWith("test"));
  return JSON.stringify([jest, mocha, ava, commands]);
}
