/** The statements of a function as they nest, so that two versions of it can be compared line by line. */
import { parserFor } from "./parsing/parser";
import { python } from "./python";
import { readFlow } from "./python/flow";
import { languageOf } from "./registry";
import type { FileFlow } from "./support/flow";

/** The languages whose traces hold lines. */
const READERS = [{ language: python, grammar: "python", readFlow }];

/** Undefined for a file whose language does not tell its flow. */
export type FlowReader = (path: string, source: string) => FileFlow | undefined;

/** Loads the grammars of those of the languages that tell their flow. */
export async function flowReaderFor(languageIds: readonly string[]): Promise<FlowReader> {
  const readers = new Map<string | undefined, (source: string) => FileFlow>();
  for (const { language, grammar, readFlow } of READERS.filter((each) => languageIds.includes(each.language.id))) {
    const parse = await parserFor(grammar);
    readers.set(language.id, (source) => readFlow(parse(language.prepareSource?.(source) ?? source)));
  }
  return (path, source) => readers.get(languageOf(path)?.id)?.(source);
}
