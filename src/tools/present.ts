import type { GraphSymbol, SymbolKind } from "../model/graph";
import { shortened } from "../model/wording";

/** How every answer points to a symbol. */
export interface SymbolReference {
  id: string;
  kind: SymbolKind;
  file: string;
  line: number;
}

export interface SymbolSummary extends SymbolReference {
  name: string;
  /** Its whole dotted name, where the id leaves out keys on the way. It is accepted wherever an id is. */
  full_name?: string;
  end_line: number;
  signature?: string;
  /** The first line of its documentation. */
  doc?: string;
}

const MAX_SUMMARY_LENGTH = 300;

export function symbolReference({ id, kind, file, line }: GraphSymbol): SymbolReference {
  return { id, kind, file, line };
}

export function symbolSummary(symbol: GraphSymbol): SymbolSummary {
  return {
    ...symbolReference(symbol),
    name: symbol.name,
    ...(symbol.path && { full_name: symbol.path }),
    end_line: symbol.endLine,
    signature: symbol.signature && shortened(symbol.signature, MAX_SUMMARY_LENGTH),
    doc: symbol.doc && shortened(symbol.doc.trim().split("\n")[0]!, MAX_SUMMARY_LENGTH),
  };
}
