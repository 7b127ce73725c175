import type { SourcePlace } from "../../webview/view-model";
import { type Lens as SymbolLens, lensesFor } from "../graph/lenses";
import type { Project } from "../graph/project";
import { unsureAbout } from "../graph/unsure/unsure";
import { NOTHING_UNSURE, type Unsure } from "../model/unsure";
import type { ObservedTest } from "../runtime/observations";
import { symbolsInBuffer } from "./buffer-symbols";
import { EditorCell } from "./notebook-cells";
import type { QueryContext } from "./protocol";

export interface Lens extends Omit<SymbolLens, "symbol"> {
  symbol: string;
  /** In the editor's text. */
  line: number;
}

/** The lenses of a file, moved to where their functions are in `text`, which may be unsaved or one cell's. */
export async function lenses({ project }: QueryContext, file: string, text: string, index?: number): Promise<Lens[]> {
  const cell = index === undefined ? undefined : new EditorCell(project, file, index, text);
  const symbols = cell ? project.graph.symbolsIn(file) : await symbolsInBuffer(project, file, text);
  const lines = new Map(symbols.map((symbol) => [symbol.id, cell ? cell.lineOf(symbol) : symbol.line]));
  if ([...lines].every(([id, line]) => cell && (id === file || line === undefined))) return [];
  const indexed = project.graph.file(file);
  if (!indexed || indexed.status === "skipped") return [];
  return lensesFor(project, file).flatMap(({ symbol, staticCallers, ...figures }) => {
    const line = lines.get(symbol.id);
    // A test is called by its runner, and zeros above it would only be noise.
    if (line === undefined || (symbol.isTest && staticCallers === 0)) return [];
    return { symbol: symbol.id, line, staticCallers, ...figures };
  });
}

export function unsureFor({ project }: QueryContext, id: string): Unsure {
  const symbol = project.graph.symbol(id);
  return symbol ? unsureAbout(project, symbol) : NOTHING_UNSURE;
}

export function placeOfTest({ graph }: Project, test: ObservedTest): SourcePlace & { label: string } {
  const { file, line } = graph.symbol(test.symbol ?? "") ?? { file: test.file, line: 1 };
  return { label: test.id.slice(test.id.indexOf("::") + 2), file, line };
}

export function testsFor({ project }: QueryContext, symbol: string): (SourcePlace & { label: string })[] {
  return project.runtime.testsFor(symbol).map((test) => placeOfTest(project, test));
}
