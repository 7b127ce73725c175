import type { GraphSymbol } from "../model/graph";
import { BufferLines } from "./buffer-lines";
import type { QueryContext } from "./protocol";

export interface Cursor {
  file: string;
  /** The editor's text, which may be unsaved. */
  text: string;
  /** From 1. */
  line: number;
  /** The word under the cursor, and its column. */
  word?: { text: string; column: number };
}

export interface SymbolsAtCursor {
  symbols: GraphSymbol[];
  /** The cursor is on a call whose target is unknown, so these only share its name. */
  byNameOnly: boolean;
  /** Left out where the word at the cursor does not stand for them. */
  on?: "definition" | "use";
}

/** What the user points at: the targets of a call or import, a definition, or else the code around the cursor. */
export function symbolsAt({ project }: QueryContext, { file, text, word, ...cursor }: Cursor): SymbolsAtCursor {
  const { graph, runtime } = project;
  const indexed = graph.file(file);
  if (!indexed || indexed.status === "skipped") return { symbols: [], byNameOnly: false };
  const line = new BufferLines(project.readSource(file), text).toIndexed(cursor.line);
  const around = graph
    .symbolsIn(file)
    .filter(({ kind, startLine, endLine }) => kind === "module" || (startLine <= line && line <= endLine));
  const known = (ids: string[]): GraphSymbol[] => [...new Set(ids)].flatMap((id) => graph.symbol(id) ?? []);
  if (word) {
    const hasName = ({ name }: GraphSymbol): boolean => name === word.text;
    const edges = around
      .flatMap(({ id }) => graph.edgesFrom(id))
      .filter((edge) => edge.line === line && edge.evidence !== "guess" && edge.kind !== "overrides");
    const observed = around.flatMap(({ id }) => runtime.callsFrom(id)).filter((call) => call.line === line);
    const imports = graph
      .importsIn(file)
      .filter((edge) => edge.line === line && (edge.alias ?? edge.name) === word.text);
    const defined = around.filter((symbol) => symbol.line === line && symbol.column === word.column && hasName(symbol));
    if (defined.length > 0) return { symbols: defined, byNameOnly: false, on: "definition" };
    const symbols = [
      known([...edges.filter((edge) => edge.column === word.column), ...observed].map(({ to }) => to)).filter(hasName),
      // A constructor, an alias or a callback goes by another name at its call.
      known(edges.filter((edge) => edge.column === word.column).map(({ to }) => to)),
      known(edges.map(({ to }) => to)).filter(hasName),
      imports.flatMap(({ target, name }) => graph.symbolsIn(target ?? "").filter((s) => s.qualifiedName === name)),
    ].find((candidates) => candidates.length > 0);
    if (symbols) return { symbols, byNameOnly: false, on: "use" };
    const unresolved = around.flatMap(({ id }) => graph.unresolvedFrom(id));
    if (unresolved.some((call) => call.line === line && call.name === word.text)) {
      return { symbols: graph.symbolsNamed(word.text), byNameOnly: true };
    }
  }
  return { symbols: around.filter(({ kind }) => kind !== "variable").slice(-1), byNameOnly: false };
}
