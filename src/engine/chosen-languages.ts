/** What `index --lang` chose, kept beside the saved graph so that the next command does not index the rest. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGES } from "../languages/registry";
import { writeAtomically } from "../platform/atomic-write";

const FILE_NAME = "languages.txt";

/** Undefined for all. */
export function chosenLanguages(cacheFolder: string): string[] | undefined {
  try {
    const saved = readFileSync(join(cacheFolder, FILE_NAME), "utf8").split(/\s+/);
    const ids = LANGUAGES.map(({ id }) => id).filter((id) => saved.includes(id));
    return ids.length > 0 ? ids : undefined;
  } catch {
    return undefined;
  }
}

export function chooseLanguages(cacheFolder: string, ids: readonly string[] | undefined): void {
  const file = join(cacheFolder, FILE_NAME);
  if (ids) writeAtomically(file, `${ids.join("\n")}\n`, { durable: false });
  else if (chosenLanguages(cacheFolder)) rmSync(file);
}
