import { ANY_TYPE, member, ref, UNKNOWN } from "../../../model/expressions";
import type { Declaration, Expr, FileFacts, TypeExpr } from "../../../model/facts";
import type { FactBuilder } from "../fact-builder";
import { byNodeType, FileWalk, type NodeHandler } from "../file-walk";
import type { Scope } from "../scopes";
import type { SyntaxNode, SyntaxTree } from "../syntax-tree";
import { typed } from "../values";
import { Symbols } from "./symbols";

/** What the place of an expression says about it. */
export interface Position {
  expected?: TypeExpr;
  /** The site that it is an argument of. */
  passedTo?: number;
}

export type Handler = NodeHandler<Walk, Position>;

/** What a language tells the walk. A node with no handler just has its children walked. */
export interface Syntax {
  handlerFor(node: SyntaxNode): Handler | undefined;
  readType?(walk: Walk, node: SyntaxNode): TypeExpr;
  /** How many branches the node itself adds to the cyclomatic complexity. */
  decisionsIn(node: SyntaxNode): number;
  /** The nodes whose locals end with them. */
  blocks: ReadonlySet<string>;
  /** Where untyped locals are assigned again: the nodes that may be skipped, and those that may repeat. */
  branches?: ReadonlySet<string>;
  loops?: ReadonlySet<string>;
  /** The type of the library summary that every class extends. */
  rootType?: string;
  /** The first names of the standard library's packages, whose types the summary has at its top. */
  libraryRoots?: ReadonlySet<string>;
  /** A bare name never means a member of the type around it. */
  needsReceiver?: boolean;
  /** What starts each line of a doc comment. Left out, it is `///`. */
  docMark?: RegExp;
}

/** The type whose members are being walked. */
export interface Receiver {
  /** The class, object or extension. */
  index: number;
  name: string;
  outer?: Receiver;
}

/** The module, namespace, type or extension that definitions become members of. */
export interface Container {
  index: number;
  scope: Scope;
  /** Its dotted name among the file's symbols. */
  path: string;
  /** Of an extension: the name of the type that its members are shown under. */
  memberOf?: string;
  isStatic?: boolean;
}

export const ANYWHERE: Position = {};

/** The state of one pass over a file. Members and top-level names are left to the resolver's outward lookup. */
export class Walk extends FileWalk<Position> {
  readonly symbols: Symbols;
  container: Container;
  receiver: Receiver | undefined;
  /** The innermost module or namespace. */
  namespace = 0;
  /** The function whose body is being walked. */
  frame: { returns: Expr[]; expected?: TypeExpr } | undefined;
  /** What the module's facts get besides. */
  readonly module: Parameters<FactBuilder["finish"]>[0] = {};

  constructor(
    tree: SyntaxTree,
    path: string,
    readonly syntax: Syntax,
  ) {
    super(tree, path, () => (syntax.needsReceiver ? this.namespace : this.builder.owner));
    this.symbols = new Symbols(this.builder);
    this.container = { index: 0, scope: this.names.module, path: "" };
  }

  protected handlerFor(node: SyntaxNode): Handler | undefined {
    return this.syntax.handlerFor(node);
  }

  protected override handle(
    handler: NodeHandler<this, Position> | undefined,
    node: SyntaxNode,
    position: Position,
  ): Expr | void {
    const decisions = this.syntax.decisionsIn(node);
    if (decisions > 0) this.builder.countDecisions(decisions);
    const { blocks, branches, loops } = this.syntax;
    const plain = (): Expr | void => super.handle(handler, node, position);
    const run = blocks.has(node.type) ? () => this.block(plain) : plain;
    return loops?.has(node.type) ? this.names.loop(run) : branches?.has(node.type) ? this.names.branch(run) : run();
  }

  /** Returns the value of the last. */
  visitAll(nodes: readonly SyntaxNode[], position = ANYWHERE): Expr {
    let value = UNKNOWN;
    nodes.forEach((node, index) => (value = this.visit(node, index === nodes.length - 1 ? position : ANYWHERE)));
    return value;
  }

  block<T>(walk: () => T): T {
    return this.names.within("block", walk);
  }

  /** Undefined where no type is written, or one that asks for inference. */
  type(node: SyntaxNode | undefined): TypeExpr | undefined {
    if (!node || !this.builder.enter(node)) return undefined;
    const type = this.syntax.readType?.(this, node) ?? ANY_TYPE;
    this.builder.leave();
    return type.is === "any" ? undefined : type;
  }

  types(nodes: readonly SyntaxNode[] | undefined): TypeExpr[] | undefined {
    return nodes?.length ? nodes.map((node) => this.type(node) ?? ANY_TYPE) : undefined;
  }

  /** The type that is spelled `a.b.C<args>`, noted as a reference. */
  namedType(parts: readonly SyntaxNode[], args?: TypeExpr[]): TypeExpr {
    const [first, ...rest] = parts;
    if (!first || rest.length > MAX_NAME_PARTS) return ANY_TYPE;
    const start = this.syntax.libraryRoots?.has(first.text) ? rest.findIndex(({ text }) => /^[A-Z]/.test(text)) : -1;
    const head = start < 0 ? this.names.use(nameOf(first)) : moduleNamed(first.text);
    const name = rest.slice(Math.max(start, 0)).reduce((of, part) => member(of, nameOf(part)), head);
    return { is: "named", name: this.builder.access("read", name, parts.at(-1)!), args };
  }

  /** Whether a definition here is a member of the container, and no local. */
  get isAtMemberLevel(): boolean {
    return this.names.current === this.container.scope;
  }

  /** Declares a member, or else a local that its whole block sees. */
  declare(declaration: Omit<Declaration, "parent">): number {
    if (this.isAtMemberLevel) return this.builder.declare(declaration, this.container.index);
    const index = this.builder.declare({ ...declaration, local: true });
    if (declaration.name) this.names.bind(declaration.name, ref(index));
    return index;
  }

  /** Walks the members of a namespace, type or extension. */
  within<T>(container: Omit<Container, "scope">, receiver: Receiver | undefined, walk: () => T): T {
    const outer = { container: this.container, receiver: this.receiver, frame: this.frame, namespace: this.namespace };
    if (this.builder.at(container.index).kind === "namespace") this.namespace = container.index;
    const result = this.builder.inside(container.index, () =>
      this.block(() => {
        Object.assign(this, { container: { ...container, scope: this.names.current }, receiver, frame: undefined });
        return walk();
      }),
    );
    Object.assign(this, outer);
    return result;
  }

  /** Declares a local variable, which holds from here to the end of the block. */
  declareLocal(at: SyntaxNode | undefined, type: TypeExpr | undefined, value?: Expr): void {
    if (at) this.bindLocal(nameOf(at), this.hold(value, type, nameOf(at)));
  }

  /** Keeps a value in a variable, so that it has a type or is written out only once. */
  hold(value: Expr | undefined, type?: TypeExpr, name = ""): Expr {
    return ref(this.builder.declare({ kind: "variable", name, local: true, type, values: value && [value] }));
  }

  bindLocal(name: string, value: Expr): void {
    this.names.bind(localKey(name), value);
  }

  local(name: string): Expr | undefined {
    const key = localKey(name);
    return this.scopeOf(key)?.bindings.get(key)!.fixed.at(-1);
  }

  /** The type parameter, local type or local function of that name that is bound so far. */
  bound(name: string): Declaration | undefined {
    const value = this.scopeOf(name)?.bindings.get(name)!.fixed.at(-1);
    return value?.op === "ref" ? this.builder.at(value.to) : undefined;
  }

  /** What a bare name stands for here. */
  value(name: string): Expr {
    return this.local(name) ?? this.names.use(name);
  }

  /** For the rest of the block, the name has this type. */
  narrow(name: string, type: TypeExpr | undefined): void {
    if (type) this.bindLocal(name, this.hold(typed(type), undefined, name));
  }

  /** @param label the name of the enclosing type that is meant, as in `Outer.this` */
  self(op: "self" | "super", label?: string): Expr {
    let found = this.receiver;
    while (label && found && found.name !== label) found = found.outer;
    found ??= this.receiver;
    return found ? { op, class: found.index } : UNKNOWN;
  }

  /** Lets the code of the declaration use the members of a module, namespace or type without a prefix. */
  open(opened: Expr, index = this.builder.owner): void {
    (this.builder.at(index).opens ??= []).push(opened);
  }

  /** Gives the container's code, or the block's, a name for something that is declared elsewhere. */
  importAs(name: string, value: Expr): void {
    this.declare({ kind: "import", name, fileOnly: true, values: [value] });
  }

  /** The type whose members are being walked. */
  ownType(): TypeExpr {
    return { is: "named", name: ref(this.receiver?.index ?? 0) };
  }

  finish(): FileFacts {
    this.symbols.finish();
    return this.builder.finish(this.module);
  }
}

/** A longer dotted name is no real one, and would make the facts too deep to walk. */
export const MAX_NAME_PARTS = 32;

/** Variables have a table of their own, as they hide no type and hold only after their declaration. */
function localKey(name: string): string {
  return ` ${name}`;
}

/** An identifier without what escapes it: backticks, or C#'s `@`. */
export function nameOf({ text }: SyntaxNode): string {
  return text[0] === "`" ? text.slice(1, -1) : text[0] === "@" ? text.slice(1) : text;
}

/** A `handlerFor` that goes by the node's type alone. */
export const handlersByType = byNodeType<Handler>;

/** The words of the text. */
export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

/** The module of this name, or of this path. */
export function moduleNamed(specifier: string): Expr {
  return { op: "module", specifier };
}

export function childrenOfType(node: SyntaxNode | undefined, ...types: string[]): SyntaxNode[] {
  return node?.children.filter(({ type }) => types.includes(type)) ?? [];
}
