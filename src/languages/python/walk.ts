import { EXTERNAL, UNKNOWN } from "../../model/expressions";
import type { Declaration, Expr, TypeExpr } from "../../model/facts";
import { FileWalk, type NodeHandler } from "../support/file-walk";
import type { Scope } from "../support/scopes";
import type { SyntaxNode, SyntaxTree } from "../support/syntax-tree";

/** In Python the place of an expression says nothing about it. */
type Position = object;

export type Handler = NodeHandler<Walk, Position>;

export interface Decorator {
  /** The decorator without its arguments. */
  target: SyntaxNode;
  /** As `knownName` gives it, or else empty. */
  known: string;
  /** Its last name as written, or else empty. */
  name: string;
  arguments: SyntaxNode[];
  /** What is applied to the definition. */
  value: Expr;
}

export interface Affixes {
  prefix: string;
  suffix?: string;
}

/** The state of the module, class or function whose body is being walked. */
export interface Body {
  /** The class that `super()` and `Self` refer to. */
  class?: number;
  isEnum?: boolean;
  /** Of a class, whose pytest marks apply to its methods. */
  decorators?: Decorator[];
  returns: Expr[];
  /** Present once the function turns out to be a generator. */
  yields?: Expr[];
  outerNames?: Map<string, "global" | "nonlocal">;
  /** What the strings last assigned to names start and end with, for `getattr(self, name)`. */
  affixes?: Map<string, Affixes>;
  /** `@overload` stubs that wait for their implementation. */
  overloads?: Map<string, { declaration: number; node: SyntaxNode; name: SyntaxNode; signature: string }[]>;
}

/** The state of one pass over a file. */
export class Walk extends FileWalk<Position> {
  body: Body = { returns: [] };
  /** Inside `if TYPE_CHECKING:`. */
  typeOnly = false;
  /** The types that attribute paths such as `self.x` are known to have here. Replaced, never changed. */
  narrowedPaths: ReadonlyMap<string, TypeExpr> = new Map();
  /** The dotted name that each import declaration stands for. */
  readonly importedPaths = new Map<number, string>();
  readonly shownVariables = new Set<number>();
  /** The `singledispatch` functions. */
  readonly dispatchers = new Set<number>();
  readonly starImports: Expr[] = [];
  publicNames: string[] | undefined;
  /** Work that needs to have seen the whole file. */
  readonly atEnd: (() => void)[] = [];
  private readonly visitedErrors = new Set<number>();
  private counting = true;

  constructor(
    tree: SyntaxTree,
    path: string,
    protected readonly handlerFor: (node: SyntaxNode) => Handler | undefined,
  ) {
    super(tree, path);
  }

  /** The declaration whose code is being walked. */
  get owner(): Declaration {
    return this.builder.at(this.builder.owner);
  }

  protected override handle(
    handler: NodeHandler<this, Position> | undefined,
    node: SyntaxNode,
    position: Position,
  ): Expr | void {
    if (node.type === "ERROR") this.visitedErrors.add(node.row);
    const value = super.handle(handler, node, position);
    this.visitErrorsIn(node);
    return value;
  }

  /** Walks the code that the parser could not place among a node's own parts. */
  visitErrorsIn(node: SyntaxNode): void {
    if (!node.tree.hasErrors) return;
    for (const child of node.children)
      if (child.type === "ERROR" && !this.visitedErrors.has(child.row)) this.visit(child);
  }

  /** Walks code that may not run. What is narrowed in it ends with it. */
  branch<T>(walk: () => T, kind: "branch" | "loop" = "branch"): T {
    const outer = this.narrowedPaths;
    const result = this.names[kind](walk);
    this.narrowedPaths = outer;
    return result;
  }

  /** Walks the body of a class or function. */
  within(declaration: number, body: Body, walk: () => void): void {
    const outer = this.body;
    const { narrowedPaths } = this;
    const kind = this.builder.at(declaration).kind === "class" ? "class" : "function";
    this.body = body;
    this.builder.inside(declaration, () => this.names.within(kind, walk));
    this.body = outer;
    this.narrowedPaths = narrowedPaths;
  }

  countDecisions(count = 1): void {
    if (this.counting) this.builder.countDecisions(count);
  }

  /** Walks code whose decisions add to no complexity. */
  uncounted<T>(walk: () => T): T {
    const outer = this.counting;
    this.counting = false;
    const result = walk();
    this.counting = outer;
    return result;
  }

  protected override sees(scope: Scope): boolean {
    return scope.kind !== "class" || scope.frame === this.names.current.frame;
  }

  /** The first definition, import or receiver that the name has been bound to so far. */
  definitionOf(name: string): Expr | undefined {
    return this.scopeOf(name)?.bindings.get(name)?.fixed[0];
  }

  /** A call that syntax makes, of whichever of these methods the receiver has. */
  callMethod(receiver: Expr, methods: string | string[], at: SyntaxNode, ...values: Expr[]): Expr {
    if (receiver.op === "unknown") return UNKNOWN;
    if (isBuiltInValue(receiver)) return EXTERNAL;
    const [name, otherwise] = typeof methods === "string" ? [methods] : methods;
    const callee: Expr = { op: "member", of: receiver, name: name!, otherwise };
    const args = values.length > 0 ? { args: values.map((value) => ({ value })) } : undefined;
    return this.builder.call("implicit", callee, at, args);
  }
}

export function visitChildren(walk: Walk, node: SyntaxNode): void {
  for (const child of node.children) walk.visit(child);
}

/** Whether the value is plainly of a class that the project does not define. */
export function isBuiltInValue(value: Expr): boolean {
  return (
    value.op === "external" || value.op === "collection" || (value.op === "union" && value.of.every(isBuiltInValue))
  );
}
