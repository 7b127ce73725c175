import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { npmPackage, pypiWheel } from "../support/packages";

export interface Corpus {
  name: string;
  /** The fetched package. */
  fetch(): string;
  /** The folder in it that is indexed, and the ending of the files that are. */
  folder: string;
  ending: string;
}

export const DJANGO: Corpus = {
  name: "Django 5.2.9",
  fetch: () => pypiWheel("django", "5.2.9"),
  folder: "django",
  ending: ".py",
};
export const EFFECT: Corpus = {
  name: "effect 4.2.1",
  fetch: () => npmPackage("effect", "4.2.1"),
  folder: "src",
  ending: ".ts",
};
/** Eleven times Django's lines. */
export const HOME_ASSISTANT: Corpus = {
  name: "Home Assistant 2026.12.2",
  fetch: () => pypiWheel("homeassistant", "2026.12.2"),
  folder: "homeassistant",
  ending: ".py",
};

const scratch = mkdtempSync(join(tmpdir(), "callweave-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** An empty folder that is removed at the end. */
export function scratchFolder(): string {
  return mkdtempSync(join(scratch, "s"));
}

/** A copy of the corpus's source files, outside any checkout whose ignore rules could hide them. Returns its root. */
export function copyOf({ fetch, folder, ending }: Corpus): string {
  const [from, root] = [join(fetch(), folder), scratchFolder()];
  for (const file of readdirSync(from, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(ending))) {
    mkdirSync(join(root, folder, file, ".."), { recursive: true });
    cpSync(join(from, file), join(root, folder, file));
  }
  return root;
}

/** Copies of a Python package side by side, each under its own name, and no two files with the same content. */
export function distinctCopiesOf(corpus: Corpus, count: number): string {
  const [from, root] = [join(copyOf(corpus), corpus.folder), scratchFolder()];
  const files = readdirSync(from, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(corpus.ending));
  const word = new RegExp(`\\b${corpus.folder}\\b`, "g");
  for (let copy = 1; copy <= count; copy++) {
    const name = `${corpus.folder}${copy}`;
    for (const file of files) {
      const [renamed, text] = [file, readFileSync(join(from, file), "utf8")].map((each) =>
        each.replace(word, name),
      ) as [string, string];
      mkdirSync(join(root, name, renamed, ".."), { recursive: true });
      writeFileSync(join(root, name, renamed), `${text}\n# ${name}\n`);
    }
  }
  return root;
}

/** Replaces text in a file. An edit that changes nothing would time nothing, so it throws. */
export function edit(path: string, pattern: RegExp, replacement: string): void {
  const before = readFileSync(path, "utf8");
  const after = before.replace(pattern, replacement);
  if (after === before) throw new Error(`${pattern} changes nothing in ${path}.`);
  writeFileSync(path, after);
}
