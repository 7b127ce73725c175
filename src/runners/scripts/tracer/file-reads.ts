/** Notes the project's files that tests open and the folders that they list. */
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { projectScripts } from "./probes";
import { recorder } from "./recorder";
import { isSource, projectPath, records, resolve } from "./run";
import { scriptsCalling } from "./stack";

/** Far enough to see through a library's wrappers around `fs`. */
const DEPTH = 12;
/** They hand what they read to their caller, and keep nothing. */
const PLAIN_READER =
  /^node:(?!internal\/modules)|[\\/]node_modules[\\/](graceful-fs|fs-extra|jsonfile|universalify)[\\/]/;
/** Runners and loaders. What they read is read anew for each test file, or is a module. */
const MACHINERY =
  /^node:|[\\/]node_modules[\\/](@?(jest|vitest|babel|swc)[\w-]*|vite|vite-node|mocha|tsx|ts-node|ts-jest|typescript)[\\/]/;
const READERS = ["readFile", "open", "copyFile", "access", "exists"];
const LISTERS = ["readdir", "opendir"];

/** What the tests wrote themselves is no input. */
const written = new Set<string>();
let muted = 0;

/** For a compiler, which reads far more than the test needs. */
export function withoutNotingReads<Result>(action: () => Result): Result {
  muted++;
  try {
    return action();
  } finally {
    muted--;
  }
}

function note(name: string, target: unknown, flags: unknown): void {
  if (muted > 0 || (recorder.isInSession && !recorder.site)) return;
  const href = (target as Partial<URL> | undefined)?.href;
  const file = typeof target === "string" ? target : href?.startsWith("file:") ? fileURLToPath(href) : undefined;
  const inside = file === undefined ? undefined : projectPath(resolve(file));
  if (inside === undefined || written.has(inside)) return;
  if (name === "writeFile" || (name === "open" && typeof flags === "string" && /^[wa]/.test(flags))) {
    return void written.add(inside);
  }
  const path = LISTERS.includes(name) ? `${inside || "."}/` : inside;
  if (path === "" || recorder.opened.has(path)) return;
  const asker = scriptsCalling(note, DEPTH).find((script) => script !== __filename && !PLAIN_READER.test(script));
  if (asker !== undefined && !projectScripts.has(asker)) {
    const isMachinery = MACHINERY.test(asker);
    // Libraries read source to show it, and loaders look at many files to find one.
    if (isSource(path) || (isMachinery && (name !== "readFile" || path.endsWith("package.json")))) return;
    if (!isMachinery && name !== "exists" && name !== "access") records.add(["library read", path]);
    // Node keeps it, so it is a module like any other to those who import it later.
    if (asker.startsWith("node:")) records.add(["library read", path]);
  }
  recorder.opened.add(path);
  recorder.noteNews();
}

export function noteFileReads(): void {
  for (const name of [...READERS, ...LISTERS, "writeFile"]) {
    for (const [owner, key] of [
      [fs, name],
      [fs, `${name}Sync`],
      [fs.promises, name],
    ] as const) {
      const original = Reflect.get(owner, key) as ((...args: unknown[]) => unknown) | undefined;
      if (!original) continue;
      // A proxy keeps the function's name, length and the properties that `promisify` reads.
      const apply = (target: typeof original, self: unknown, args: unknown[]): unknown => {
        try {
          note(name, args[0], args[1]);
        } catch {
          // The call itself will say what is wrong with its arguments.
        }
        return Reflect.apply(target, self, args);
      };
      Reflect.set(owner, key, new Proxy(original, { apply }));
    }
  }
}
