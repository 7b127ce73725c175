import type { GraphSymbol, SymbolKind } from "../model/graph";

/** A module or a class has words of every kind in it, and is less often what is wanted than the code that acts. */
const KIND_PRIORS: Record<SymbolKind, number> = {
  function: 1,
  method: 1,
  class: 0.85,
  variable: 0.75,
  field: 0.7,
  module: 0.6,
  route: 1,
};
/** Tests repeat the words of the code that they test, and would crowd it out. */
const TEST_PRIOR = 0.7;

/** How likely a symbol is to be wanted, whatever the query. */
export function priorOf({ symbol, inTestFile }: { symbol: GraphSymbol; inTestFile: boolean }): number {
  return KIND_PRIORS[symbol.kind] * (inTestFile ? TEST_PRIOR : 1);
}
