import type { GraphSymbol } from "../model/graph";
import type { Change } from "./change";
import type { FindingEvidence } from "./finding";
import { type Signature, signaturesOf } from "./signatures";

export interface ChangedSignature {
  symbol: GraphSymbol;
  old: Signature[];
  now: Signature[];
  evidence: FindingEvidence[];
}

/** The functions, methods and generated constructors that accept other arguments than before. */
export async function changedSignatures(change: Change): Promise<ChangedSignature[]> {
  const pairs = new Map<string, [GraphSymbol, GraphSymbol]>();
  const { before, after } = change;
  for (const each of change.symbols) {
    if (each.before && each.after) pairs.set(each.after.id, [each.before, each.after]);
    // A field is a parameter of its class, which does not change with its members.
    const { kind, parent = "" } = (each.after ?? each.before)!;
    const [old, next] = [before.graph.symbol(parent), after.graph.symbol(parent)];
    if (kind === "variable" && old && next?.kind === "class") pairs.set(parent, [old, next]);
  }
  const changed: ChangedSignature[] = [];
  for (const [earlier, symbol] of pairs.values()) {
    if (symbol.kind === "module" || symbol.kind === "variable" || change.sharesPackages(symbol.file)) continue;
    const old = signaturesOf(await before.viewOf(earlier.id), earlier.id);
    const now = signaturesOf(await after.viewOf(symbol.id), symbol.id);
    if (old.length === 0 || now.length === 0 || JSON.stringify(old) === JSON.stringify(now)) continue;
    const shown = ({ kind, name, signature }: GraphSymbol, [first]: Signature[]): string =>
      (kind !== "class" && signature) || `${name}(${first!.parameters.map((each) => each.name).join(", ")})`;
    const evidence: FindingEvidence[] = [
      { file: earlier.file, line: earlier.line, note: `was ${shown(earlier, old)}`, before: true },
      { file: symbol.file, line: symbol.line, note: `now ${shown(symbol, now)}` },
    ];
    changed.push({ symbol, old, now, evidence });
  }
  return changed;
}
