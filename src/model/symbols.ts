import type { FileFacts } from "./facts";
import { type GraphSymbol, symbolId } from "./graph";
import { hashText } from "./hash";

/** The symbols of a file, each after the one that contains it. */
export function symbolsOf(file: string, facts: FileFacts): GraphSymbol[] {
  const symbols: GraphSymbol[] = [];
  const nearestSymbol: (string | undefined)[] = [];
  for (const { symbol, parent, name, accessor } of facts.declarations) {
    const container = nearestSymbol[parent];
    if (!symbol) {
      nearestSymbol.push(container);
      continue;
    }
    const id = symbolId(file, symbol.qualifiedName);
    nearestSymbol.push(id);
    symbols.push(Object.assign({ id, name, file, parent: container }, symbol, { isTest: symbol.isTest === true }));
    if (accessor) symbols.at(-1)!.isProperty = true;
  }
  return symbols;
}

export function fieldsOf(file: string, { declarations }: FileFacts): GraphSymbol[] {
  const fields = declarations.flatMap(({ member, name }): GraphSymbol[] => {
    if (!member || member.repeats) return [];
    const { qualifiedName, within, line, column, endLine, signature, doc } = member;
    const [id, parent] = [symbolId(file, qualifiedName), symbolId(file, declarations[within]!.symbol!.qualifiedName)];
    const hash = (hashText(signature ?? "") >>> 0).toString(16).padStart(8, "0");
    const place = { file, parent, line, column, startLine: line, endLine };
    return [{ id, name, qualifiedName, kind: "field", ...place, signature, doc, isTest: false, hash }];
  });
  return fields.sort((a, b) => a.line - b.line || a.column - b.column);
}

/** The function that a whole file of markup and script stands for. Its signature is its tag. */
export function isComponent({ name, signature }: Pick<GraphSymbol, "name" | "signature">): boolean {
  return signature === `<${name}>`;
}
