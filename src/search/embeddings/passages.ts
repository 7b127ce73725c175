import type { GraphSymbol, SymbolKind } from "../../model/graph";
import { ownSources, type SourceFile } from "../source-file";
import { wordsOf } from "../text/terms";

export const EMBEDDED_KINDS = ["function", "method", "class"] as const satisfies readonly SymbolKind[];

/** Embedding time grows with the length, and a sentence model blurs a long text anyway. */
const MOST_CODE_WORDS = 40;
const MOST_DOC_CHARACTERS = 240;
/** Enough source to find those words in. */
const MOST_SOURCE_CHARACTERS = 6000;

/** Words that nearly any code has, whatever it does. */
const SYNTAX_WORDS: ReadonlySet<string> = new Set(
  `abstract and any args as async await bool boolean class cls const def elif else except export extends false finally
   for from function if import in int is isinstance kwargs let new none not null number of optional or pass private
   protected public readonly return self static str string super the this true try typeof undefined unknown var void
   while with`.split(/\s+/),
);

/**
 * What is embedded for each function, method and class of a file. Sentence models know words and not syntax, so it is
 * the name, the start of the doc and the distinct words of the code. It leaves out the path: moving a file is free.
 */
export function passagesOf(file: SourceFile): { symbol: GraphSymbol; text: string }[] {
  const sources = ownSources(file);
  return file.symbols.flatMap((symbol, index) => {
    if (!(EMBEDDED_KINDS as readonly SymbolKind[]).includes(symbol.kind)) return [];
    const name = wordsOf(symbol.qualifiedName).join(" ");
    const doc = symbol.doc ?? "";
    const summary = doc.split(/\n\s*\n/, 1)[0]!.replace(/\s+/g, " ").slice(0, MOST_DOC_CHARACTERS);
    const said = new Set(wordsOf(`${name} ${summary}`));
    const inDoc = new Set(doc.split("\n").map((line) => line.trim()));
    const code = sources[index]!.split("\n").filter((line) => !inDoc.has(line.trim()));
    const words = wordsOf(code.join("\n").slice(0, MOST_SOURCE_CHARACTERS)).filter(
      (word) => word.length > 1 && !SYNTAX_WORDS.has(word) && !said.has(word),
    );
    const parts = [name, summary, [...new Set(words)].slice(0, MOST_CODE_WORDS).join(" ")];
    return [{ symbol, text: parts.filter(Boolean).join(": ") || symbol.kind }];
  });
}
