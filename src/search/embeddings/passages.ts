import type { GraphSymbol, SymbolKind } from "../../model/graph";
import { shortened } from "../../model/wording";
import { ownSources, type SourceFile } from "../source-file";
import { wordsOf } from "../text/terms";

export const EMBEDDED_KINDS = ["function", "method", "class"] as const satisfies readonly SymbolKind[];

/** Embedding time grows with the length, and a sentence model blurs a long text anyway. */
const MOST_CODE_CHARACTERS = 400;
const MOST_DOC_CHARACTERS = 200;
const DOCSTRING_QUOTES = /^r?["']{3}|["']{3}$/g;

/**
 * What is embedded for each function, method and class of a file: its name as words, the start of its doc, and the start
 * of its code. It leaves out the path and the layout, so moving or reformatting code seldom needs a new vector.
 */
export function passagesOf(file: SourceFile): { symbol: GraphSymbol; text: string }[] {
  const sources = ownSources(file);
  return file.symbols.flatMap((symbol, index) => {
    if (!(EMBEDDED_KINDS as readonly SymbolKind[]).includes(symbol.kind)) return [];
    const doc = symbol.doc ?? "";
    const inDoc = new Set(doc.split("\n").map((line) => line.trim()));
    const code = sources[index]!.split("\n").filter((line) => !inDoc.has(line.trim().replace(DOCSTRING_QUOTES, "")));
    const parts = [
      wordsOf(symbol.qualifiedName).join(" "),
      startOf(doc.split(/\n\s*\n/, 1)[0]!, MOST_DOC_CHARACTERS),
      startOf(code.join(" "), MOST_CODE_CHARACTERS),
    ];
    return [{ symbol, text: parts.filter(Boolean).join("\n") || symbol.kind }];
  });
}

function startOf(text: string, length: number): string {
  return shortened(text.replace(/\s+/g, " ").trim(), length);
}
