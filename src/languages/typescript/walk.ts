import { getOrCreate } from "../../model/collections";
import { ref, UNKNOWN } from "../../model/expressions";
import type { Declaration, Expr, Slot, TypeExpr } from "../../model/facts";
import type { SymbolKind } from "../../model/graph";
import type { SymbolDetails } from "../support/fact-builder";
import { FileWalk, type NodeHandler } from "../support/file-walk";
import type { Scope } from "../support/scopes";
import type { SyntaxNode, SyntaxTree } from "../support/syntax-tree";

/** What `this` is. `class` is the class, interface or object that it belongs to, where that is in this file. */
interface Receiver {
  value: Expr;
  class?: number;
}

export const NO_RECEIVER: Receiver = { value: UNKNOWN };

/** The name and place that a function or class takes from where it is written. */
export interface Naming {
  name: string;
  at: SyntaxNode;
  /** All its code, in order. The doc comment stands before one of these. */
  nodes: SyntaxNode[];
  /** Left out, it is no symbol. */
  kind?: SymbolKind;
  /** The declaration that it is a member of. Left out, it is a local of the code being walked. */
  memberOf?: number;
  isStatic?: boolean;
  role?: string;
  isTest?: boolean;
}

/** What the place of an expression says about it. */
export interface Position {
  expected?: TypeExpr;
  /** Left out, it is what `expected` says. */
  slot?: Slot;
  /** No type speaks for a literal written here, so its keys are fields. */
  ownsKeys?: boolean;
  passedTo?: number;
  /** The site of the JSX component that it is a child of. */
  inElement?: number;
  naming?: Naming;
  /** What `this` is in a function written here. */
  receiver?: Receiver;
  /** Nothing can be added to a literal written here, so plain data needs no declaration. */
  isFinal?: boolean;
  /** The signatures before a statement that declares a function. */
  overloads?: SyntaxNode[];
}

export type Handler = NodeHandler<Walk, Position>;

/** A declaration that assignments such as `app.use = function () {}` give members to. */
export interface Holder {
  declaration: number;
  isStatic?: boolean;
}

/** The function whose body is being walked. */
export interface Frame {
  returns: Expr[];
  yields: Expr[];
  /** Of what it returns. */
  position: Position;
}

/** The state of one pass over a file. */
export class Walk extends FileWalk<Position> {
  readonly namesUsedAsValues = new Set<string>();
  /** The names that import statements bind, by where they stand. */
  readonly importedNames = new Map<string, string>();
  readonly exports = new Map<string, Expr[]>();
  readonly starExports: Expr[] = [];
  readonly moduleValues: Expr[] = [];
  /** The declarations inside `declare global`. */
  readonly globals = new Set<number>();
  hasCommonJsExports = false;
  /** Those that stand before `export`, until the class after it takes them. */
  exportDecorators: Expr[] = [];
  /** The innermost module or namespace. */
  container: { declaration: number; scope: Scope };
  receiver = NO_RECEIVER;
  frame: Frame | undefined;
  /** How many types enclose the one being read. */
  typeDepth = 0;
  /** The objects that stand in for the members of functions and variables. */
  readonly companions = new Map<number, number>();
  /** The classes of constructor functions, by the row of the function. */
  readonly hoistedClasses = new Map<number, number>();
  private readonly holders = new Map<Scope, Map<string, Holder>>();
  private readonly typeScopes = new Map<Scope, Scope>();
  private readonly symbols = new Set([0]);
  private readonly typesMentioned = new Set<string>();

  /** @param constructorNames the functions that the file uses as classes */
  constructor(
    tree: SyntaxTree,
    path: string,
    protected readonly handlerFor: (node: SyntaxNode) => Handler | undefined,
    readonly isJavaScript: boolean,
    readonly constructorNames: ReadonlySet<string>,
  ) {
    super(tree, path);
    this.container = { declaration: 0, scope: this.names.module };
  }

  /** The module or namespace that a name bound in the scope is a member of, if any. */
  containerOf(scope = this.names.current): number | undefined {
    return scope === this.container.scope ? this.container.declaration : undefined;
  }

  /** Declares a member of `memberOf`, or else a local of the code being walked. */
  declare(declaration: Omit<Declaration, "parent">, memberOf: number | undefined): number {
    if (memberOf === undefined && declaration.name) declaration.local = true;
    return this.builder.declare(declaration, memberOf);
  }

  /** Keeps a value in a nameless variable, so that it has a type or is written only once. */
  hold(value: Expr, type?: TypeExpr): Expr {
    if (!type && value.op !== "collection" && value.op !== "union" && value.op !== "typed") return value;
    return this.indirect(value, type);
  }

  /** Refers to the value by index, which keeps the facts a tree even for `let x: typeof x`. */
  indirect(value: Expr, type?: TypeExpr): Expr {
    return ref(this.builder.declare({ kind: "variable", name: "", local: true, type, values: [value] }));
  }

  /** Binds a definition or an import. Anything but a function may name a type as well. */
  bind(name: string, value: Expr, scope = this.names.current): void {
    const kind = value.op === "ref" ? this.builder.at(value.to).kind : undefined;
    const types = this.typeScope(scope);
    if (kind !== "typeParameter") this.names.bind(name, value, scope);
    if (kind !== "function" && types !== scope) this.names.bind(name, value, types);
  }

  useValue(name: string): Expr {
    this.namesUsedAsValues.add(name);
    return this.names.use(name);
  }

  /** What the name means as a type. Locals and parameters hide no type, as in `(Foo: Foo) => …`. */
  useType(name: string): Expr {
    const { current } = this.names;
    this.names.current = this.typeScope(current);
    const type = this.names.use(name);
    this.names.current = current;
    return type;
  }

  show(index: number, details: SymbolDetails): void {
    this.symbols.add(index);
    this.builder.show(index, details);
  }

  withReceiver<T>(receiver: Receiver, walk: () => T): T {
    const outer = this.receiver;
    this.receiver = receiver;
    const result = walk();
    this.receiver = outer;
    return result;
  }

  /** Notes that the symbol being walked refers to a type. Once is enough, except for a member, whose every usage is kept. */
  mentionType(name: Expr, at: SyntaxNode): void {
    let symbol = this.builder.owner;
    while (!this.symbols.has(symbol)) symbol = this.builder.at(symbol).parent;
    const key = `${symbol} ${at.text}`;
    if (this.typesMentioned.has(key) && name.op !== "member") return;
    this.typesMentioned.add(key);
    this.builder.access("read", name, at);
  }

  setHolder(name: string, holder: Holder, scope = this.names.current): void {
    getOrCreate(this.holders, scope, () => new Map()).set(name, holder);
  }

  holderNamed(name: string): Holder | undefined {
    const scope = this.scopeOf(name);
    return scope && this.holders.get(scope)?.get(name);
  }

  /** Each inner scope has a twin for types. The module has one table, since an export gives both. */
  private typeScope(scope: Scope): Scope {
    const { parent } = scope;
    if (!parent) return scope;
    return getOrCreate(this.typeScopes, scope, () => ({
      ...scope,
      parent: this.typeScope(parent),
      bindings: new Map(),
    }));
  }
}

export function receiverOf(owner: number, isStatic = false): Receiver {
  const self: Expr = { op: "self", class: owner };
  return { value: isStatic ? { op: "classOf", of: self } : self, class: owner };
}
