import type { Statement, StatementRole } from "../../model/statements";
import { hashCode } from "./code-hash";
import { AFTER, EXTRA, FLAGS, NAMED, SyntaxNode, type SyntaxTree } from "./syntax-tree";

/** What a language tells of its syntax, so that a tree can be cut into statements. */
export interface StatementSyntax {
  /** Undefined for a node that is only a part of a statement. */
  roleOf(node: SyntaxNode): StatementRole | undefined;
  /** Whether the node runs later than the code around it, as the body of a function does. */
  isDeferred(node: SyntaxNode): boolean;
  /** Whether the node is a type, whose names are not read for their values. */
  isAnnotation(node: SyntaxNode): boolean;
  /** Adds what the node itself says to its statement. With `false`, its children are left out. */
  note(node: SyntaxNode, statement: Statement, isInAnnotation: boolean): boolean | void;
}

/** What holds for the rows before `after`. */
interface Reach {
  after: number;
  depth: number;
  isInAnnotation: boolean;
  around?: { node: SyntaxNode; statement: Statement; inner: Set<number> };
}

/** In the order of the source. */
export function statementsIn(tree: SyntaxTree, syntax: StatementSyntax): Statement[] {
  const found: NonNullable<Reach["around"]>[] = [];
  const reaches: Reach[] = [{ after: Infinity, depth: 0, isInAnnotation: false }];
  for (let row = 1; row < tree.nodeCount;) {
    const after = tree.cell(row, AFTER);
    if ((tree.cell(row, FLAGS) & (NAMED | EXTRA)) !== NAMED) {
      row = after;
      continue;
    }
    while (reaches.at(-1)!.after <= row) reaches.pop();
    const node = new SyntaxNode(tree, row);
    let reach = reaches.at(-1)!;
    if (syntax.isDeferred(node)) reach = { ...reach, depth: reach.depth + 1 };
    if (syntax.isAnnotation(node)) reach = { ...reach, isInAnnotation: true };
    const role = syntax.roleOf(node);
    if (role) {
      const outer = reach.around;
      if (outer?.inner.size === 0 && outer.statement.line === node.line) outer.statement.endColumn = node.column;
      outer?.inner.add(row);
      const around = { node, statement: blankStatement(node, role, reach.depth), inner: new Set<number>() };
      found.push(around);
      reach = { ...reach, around, isInAnnotation: false };
    }
    if (reach !== reaches.at(-1)) reaches.push({ ...reach, after });
    const goesOn = !reach.around || syntax.note(node, reach.around.statement, reach.isInAnnotation) !== false;
    row = goesOn ? row + 1 : after;
  }
  return found.map(({ node, statement, inner }) => Object.assign(statement, { hash: hashCode([node], inner) }));
}

function blankStatement(node: SyntaxNode, role: StatementRole, depth: number): Statement {
  const { line, column } = node;
  const endColumn = node.endLine === line ? column + node.end - node.start : undefined;
  const lists = { marks: [], binds: [], reads: [], annotations: [], strings: [], calls: [], stores: [] };
  return { role, line, column, endColumn, depth, hash: "", ...lists };
}
