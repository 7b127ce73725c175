/**
 * Names the members that are no symbols of their own file's outline: properties of types, keys of objects, attributes
 * that methods assign. They stay inside the hash of the symbol around them, so that no stored trace goes stale.
 */
import { getOrCreate } from "../../model/collections";
import type { Declaration } from "../../model/facts";
import type { SyntaxNode } from "./syntax-tree";

const MAX_SIGNATURE_LENGTH = 120;

/** The way from a symbol down to a literal or a type inside it. */
export interface FieldPath {
  /** The row of the node that belongs to that symbol. */
  symbolRow: number;
  names: string[];
  /** Fields with one path and one origin are one field, written in several branches or rows. */
  origin: number;
}

/** How a language finds the path of the literal or type. `isSymbol` tells the nodes of a symbol, its name among them. */
export type PathFinder = (holder: SyntaxNode, isSymbol: (node: SyntaxNode) => boolean) => FieldPath;

export interface FieldDetails {
  at: SyntaxNode;
  node: SyntaxNode;
  /** The literal or type that it is written in. Left out, it belongs to the symbol that is its parent. */
  holder?: SyntaxNode;
  doc?: string;
}

interface FieldPlace {
  within: number;
  dotted: string;
  origin: number;
}

export class FieldList {
  private readonly fields = new Map<number, FieldDetails>();
  private readonly nested = new Map<number, SyntaxNode>();

  constructor(private readonly declarations: readonly Declaration[]) {}

  add(index: number, details: FieldDetails): void {
    if (!this.fields.has(index)) this.fields.set(index, details);
  }

  /** A symbol in a literal has an id that leaves out the keys on the way to it. Its `path` has them. */
  addSymbol(index: number, holder: SyntaxNode): void {
    this.nested.set(index, holder);
  }

  /** Call once the symbols have their names. */
  finish(shown: ReadonlyMap<number, { at: SyntaxNode; nodes: SyntaxNode[] }>, findPath: PathFinder | undefined): void {
    if (this.fields.size + this.nested.size === 0) return;
    const { declarations } = this;
    const symbolAt = new Map<number, number>();
    const taken = new Set<string>();
    for (const [index, { at, nodes }] of shown) {
      for (const { row } of [...nodes, at]) symbolAt.set(row, index);
      taken.add(declarations[index]!.symbol!.qualifiedName);
    }
    const paths = new Map<number, FieldPath>();
    const locate = (index: number, holder: SyntaxNode | undefined): FieldPlace | undefined => {
      const { name, parent } = declarations[index]!;
      const path = holder && getOrCreate(paths, holder.row, () => findPath!(holder, ({ row }) => symbolAt.has(row)));
      const within = path ? symbolAt.get(path.symbolRow)! : parent;
      const around = declarations[within]!.symbol;
      const names = [around?.path ?? around?.qualifiedName, ...(path?.names ?? []), name];
      return around && { within, dotted: names.filter(Boolean).join("."), origin: path?.origin ?? -1 };
    };
    for (const [index, holder] of [...this.nested].sort((a, b) => a[0] - b[0])) {
      const { symbol } = declarations[index]!;
      const dotted = locate(index, holder)?.dotted;
      if (symbol && dotted !== symbol.qualifiedName.replace(/#\w+$/, "")) symbol.path = dotted;
    }
    const names = new Map<string, string>();
    for (const [index, { at, node, holder, doc }] of [...this.fields].sort((a, b) => a[1].at.row - b[1].at.row)) {
      const declaration = declarations[index]!;
      const place = declaration.symbol ? undefined : locate(index, holder);
      // What methods assign is the variable that the class declares, where it does.
      if (!place || (declaration.field && taken.has(place.dotted) && !names.has(`-1 ${place.dotted}`))) continue;
      const { within, dotted, origin } = place;
      const repeats = names.has(`${origin} ${dotted}`) || undefined;
      const qualifiedName = getOrCreate(names, `${origin} ${dotted}`, () => {
        let name = dotted;
        for (let count = 1; taken.has(name); count++) name = `${dotted}#field${count > 1 ? count : ""}`;
        taken.add(name);
        return name;
      });
      const { line, column } = at;
      declaration.member = { qualifiedName, within, line, column, endLine: node.endLine, repeats };
      if (!repeats) Object.assign(declaration.member, { signature: firstLineOf(node), doc });
    }
  }
}

function firstLineOf({ tree, start, end }: SyntaxNode): string {
  const text = tree.source.slice(start, Math.min(end, start + MAX_SIGNATURE_LENGTH));
  return text.split("\n", 1)[0]!.replace(/[\ud800-\udbff]$/, "");
}
