import type { Project } from "../graph/project";
import { hashSource } from "../indexing/changes";
import { unpack } from "../model/flat";
import type { Listing } from "../indexing/parse-job";
import { ParserPool } from "../indexing/parser-pool";
import { languageOf } from "../languages/registry";
import type { GraphSymbol } from "../model/graph";

/** A hover, the side bar and the lenses ask about the same text one after another. */
let latest: { file: string; text: string; symbols: Promise<GraphSymbol[]> } | undefined;

/** Whether the graph was built from this very text. */
export function isIndexedText({ graph }: Project, file: string, text: string): boolean {
  return graph.file(file)?.hash === hashSource(text.replace(/\r\n?/g, "\n"));
}

/**
 * The symbols of an editor's text, at their places in it. Unsaved text is parsed, since lines that look alike do not
 * tell whether a function is still the one that the graph knows: its id does.
 */
export function symbolsInBuffer(project: Project, file: string, text: string): Promise<GraphSymbol[]> {
  if (isIndexedText(project, file, text)) return Promise.resolve(project.graph.symbolsIn(file));
  if (!languageOf(file) || text.length > project.config.config.limits.max_file_bytes) return Promise.resolve([]);
  if (latest?.file !== file || latest.text !== text) latest = { file, text, symbols: parse(file, text) };
  return latest.symbols;
}

async function parse(path: string, text: string): Promise<GraphSymbol[]> {
  let symbols: GraphSymbol[] = [];
  await new ParserPool().parseAll([{ path, text: text.replace(/\r\n?/g, "\n") }], (_job, result) => {
    if ("packedListing" in result)
      symbols = unpack<Listing>(result.packedListing).symbols.filter(({ kind }) => kind !== "field");
  });
  return symbols;
}
