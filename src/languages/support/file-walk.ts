/**
 * How every extractor is written: a table of handlers by node type, and one walk that holds the state of a pass over a
 * file. Handlers reach each other through `visit`, so they need not import each other. A language extends the walk with
 * what its own scoping needs: Python and TypeScript each have one, and the others share that in `walk`.
 */
import { UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { FactBuilder } from "./fact-builder";
import type { Scope, Scopes } from "./scopes";
import type { SyntaxNode, SyntaxTree } from "./syntax-tree";

/** Records what a node says, and returns its value if it has one. `position` is what its place says about it. */
export type NodeHandler<Walk, Position> = (walk: Walk, node: SyntaxNode, position: Position) => Expr | void;

export abstract class FileWalk<Position extends object> {
  readonly builder: FactBuilder;
  readonly names: Scopes;
  /** The position that says nothing. */
  private readonly anywhere = {} as Position;

  /** @param looksFrom With it, each `global` says where it is looked for `from`. */
  constructor(
    tree: SyntaxTree,
    readonly path: string,
    looksFrom?: () => number,
  ) {
    this.builder = new FactBuilder(tree, path, looksFrom);
    this.names = this.builder.names;
  }

  /** A node may be missing wherever the source has a syntax error. */
  visit(node: SyntaxNode | undefined, position: Position = this.anywhere): Expr {
    return node ? this.visitWith(this.handlerFor(node), node, position) : UNKNOWN;
  }

  visitWith(
    handler: NodeHandler<this, Position> | undefined,
    node: SyntaxNode | undefined,
    position: Position = this.anywhere,
  ): Expr {
    if (!node || !this.builder.enter(node)) return UNKNOWN;
    const value = this.handle(handler, node, position);
    this.builder.leave();
    return value ?? UNKNOWN;
  }

  /** The innermost scope that has bound the name, as far as the walk has come. */
  scopeOf(name: string): Scope | undefined {
    let scope: Scope | undefined = this.names.current;
    while (scope && !(scope.bindings.has(name) && this.sees(scope))) scope = scope.parent;
    return scope;
  }

  protected abstract handlerFor(node: SyntaxNode): NodeHandler<this, Position> | undefined;

  /** A node with no handler, such as an error, just has its children walked. */
  protected handle(
    handler: NodeHandler<this, Position> | undefined,
    node: SyntaxNode,
    position: Position,
  ): Expr | void {
    if (handler) return handler(this, node, position);
    for (const child of node.children) this.visit(child);
  }

  /** Whether the code being walked sees the names of a scope around it. */
  protected sees(_scope: Scope): boolean {
    return true;
  }
}

/** Each key of the table lists node types, with spaces between them. */
export function byNodeType<Handler>(table: Record<string, Handler>): (node: SyntaxNode) => Handler | undefined {
  let handlers: Map<string, Handler> | undefined;
  const spread = ([types, handler]: [string, Handler]): [string, Handler][] =>
    types.split(" ").map((type) => [type, handler]);
  return ({ type }) => (handlers ??= new Map(Object.entries(table).flatMap(spread))).get(type);
}
