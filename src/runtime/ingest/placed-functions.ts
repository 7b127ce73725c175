import type { PlacedFunction, Position } from "../../runners/protocol";
import type { SourceSnapshot } from "../launch/run-folder";

function isAtOrAfter([line, column]: Position, [otherLine, otherColumn]: Position): boolean {
  return line > otherLine || (line === otherLine && column >= otherColumn);
}

/**
 * Finds a function among the symbols of its file, by position: most have no name, and a compiler may have changed it.
 * A symbol's body is the first function after its name.
 * @param owners See `ownersOfLines`.
 * @param parent The place of the symbol that holds the function around this one.
 */
export function symbolHolding(
  { name, at, endLine, after }: PlacedFunction,
  symbols: SourceSnapshot["symbols"],
  owners: Int32Array,
  parent: number,
): { place: number; isBody: boolean } {
  const line = at[0];
  for (let place = owners[line] ?? 0; place > 0; place--) {
    const symbol = symbols[place]!;
    const named: Position = [symbol.line, symbol.column];
    if (symbol.startLine > line || symbol.endLine < Math.max(line, endLine) || !isAtOrAfter(at, named)) continue;
    if (place === parent) break;
    const isFirst = !after || isAtOrAfter(after, at) || !isAtOrAfter(after, named);
    if (isFirst || symbol.name === name) return { place, isBody: true };
    // On a symbol's last line, what follows its body lies outside it.
    if (line < symbol.endLine || symbol.kind === "variable") return { place, isBody: false };
  }
  return { place: parent, isBody: false };
}
