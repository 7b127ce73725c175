import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { installEnvironment, pythonOnPath } from "../../scripts/python-tools.mjs";
import { npmProgram } from "../support/packages";

/** Whether a tool calls the definition unused. */
export type Verdicts = (file: string, name: string) => boolean;

function output(program: string, args: string[], cwd: string): string {
  const { stdout, stderr, status } = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
  // Both exit with an error when they find something.
  if (status !== 0 && !stdout) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

export function vulture(root: string): Verdicts {
  const python = installEnvironment("bench-vulture", pythonOnPath(), ["vulture==2.14"]);
  const lines = output(python, ["-m", "vulture", "."], root).matchAll(
    /^(.+?):\d+: unused (?:function|method|class|property) '(.+?)'/gm,
  );
  const unused = new Set([...lines].map(([, file, name]) => `${file!.replaceAll("\\", "/")} ${name}`));
  return (file, name) => unused.has(`${file} ${name}`);
}

/** It loads the project's configuration scripts, so the project's dependencies must be installed. */
export function knip(root: string): Verdicts {
  const report = output(
    process.execPath,
    [join(npmProgram("knip", "5.61.3", "typescript@5.8.3"), "bin", "knip.js"), "--reporter", "json"],
    root,
  );
  const { files, issues } = JSON.parse(report.slice(report.indexOf('{"files"'))) as {
    files: string[];
    issues: { file: string; exports?: { name: string }[] }[];
  };
  const unused = new Set(issues.flatMap(({ file, exports = [] }) => exports.map(({ name }) => `${file} ${name}`)));
  return (file, name) => files.includes(file) || unused.has(`${file} ${name}`);
}
