/** Where no compiler can tell, the truth is the calls that happen while a project's own tests run. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { appendTo, getOrCreate } from "../../src/model/collections";
import { scratchFolder } from "../speed/corpora";
import type { Call, CompilerReport, Definition, Place, Request } from "./benchmark";
import { listFile } from "./reports";

/** What one process saw. */
export interface Recording extends Pick<CompilerReport, "functions" | "classes"> {
  /** `to` is any line of the callee's head, and `name` is what it was called by. */
  calls: { at: Place; to: Place; name: string }[];
  /** The lines that ran, by file. */
  executed: Record<string, number[]>;
}

/** Runs the tests with a recorder that `variables` load. Failing tests have made calls too. */
export function recordTests(folder: string, { files, tests }: Request, variables: NodeJS.ProcessEnv): Recording[] {
  if (!tests) throw new Error("This language's truth comes from running tests. Give their command with --tests.");
  const into = scratchFolder();
  const env = { ...process.env, ...variables, RECORD_ROOT: folder, RECORD_FILES: listFile(files), RECORD_INTO: into };
  spawnSync(tests, { shell: true, cwd: folder, env, stdio: ["ignore", 2, 2] });
  const recorded = readdirSync(into).filter((name) => name.endsWith(".json"));
  if (recorded.length === 0) throw new Error(`"${tests}" recorded nothing. Check that it runs in ${folder}.`);
  return recorded.map((name) => JSON.parse(readFileSync(join(into, name), "utf8")) as Recording);
}

export function spellsWord(text: string, word: string): boolean {
  return text.match(/#?[\w$]+[?!]?/g)?.some((each) => each === word || each.replace(/[?!]$/, "") === word) ?? false;
}

/** @param spells whether a line of code names the function, which makes the call a named one */
export function reportOfRun(
  folder: string,
  files: string[],
  recordings: Recording[],
  spells: (text: string, name: string) => boolean,
): CompilerReport {
  const { functions, classes } = recordings[0]!;
  const functionsByFile = new Map<string, Definition[]>();
  for (const each of functions.toSorted((a, b) => b.start - a.start)) appendTo(functionsByFile, each.file, each);
  const around = ({ file, line }: Place): Definition | undefined =>
    functionsByFile.get(file)?.find(({ start, end }) => start <= line && line <= end);
  const ownerOf = (at: Place): Place => ({ file: at.file, line: around(at)?.line ?? 0 });
  const texts = new Map<string, string[]>();
  const textAt = ({ file, line }: Place): string =>
    getOrCreate(texts, file, () => readFileSync(join(folder, file), "utf8").split("\n"))[line - 1] ?? "";
  const seen = recordings.flatMap(({ calls }) => calls);
  const calls = seen.flatMap(({ at, to, name }): Call[] => {
    const [callee, { line }] = [around(to), at];
    // Further inside a function lies an anonymous one, which was made into a method as the program ran.
    if (!callee || (to.line > callee.line && callee.name !== name)) return [];
    const isImplicit = !spells(textAt(at), name);
    return [{ from: ownerOf(at), to: ownerOf(callee), name, line, span: [line, line], isImplicit }];
  });
  const lines = recordings.flatMap(({ executed }) =>
    Object.entries(executed).flatMap(([file, all]) => all.map((line) => ({ file, line }))),
  );
  // Defining a function runs its first line, and none of its code.
  const ran = [...lines.filter((at) => around(at)?.line !== at.line), ...seen.map(({ at }) => at)];
  return { files, functions, classes, calls, executed: ran.map((at) => ({ from: ownerOf(at), line: at.line })) };
}
