import { getOrCreate } from "../../model/collections";
import type {
  Declaration,
  Expr,
  FileFacts,
  ImportFacts,
  Site,
  SiteKind,
  Store,
  TypeExpr,
  WrittenRecord,
} from "../../model/facts";
import type { SymbolKind } from "../../model/graph";
import { hashCode } from "./code-hash";
import { noteDefinitions } from "./definition-sites";
import { FieldList, type PathFinder } from "./fields";
import { Scopes } from "./scopes";
import type { SyntaxNode, SyntaxTree } from "./syntax-tree";

/** Deeper code is left out and the file marked partial. It keeps every walk, here and in the resolver, on the stack. */
const MAX_NESTING = 400;
const MAX_SIGNATURE_LENGTH = 500;
const MAX_DOC_LENGTH = 4000;

export interface SymbolDetails {
  kind: SymbolKind;
  /** Where its name is. */
  at: SyntaxNode;
  /** All its code, in order: overloads, decorators, the definition. */
  nodes: SyntaxNode[];
  signature?: string;
  doc?: string;
  isTest?: boolean;
  /** Always follows the name after a `#`, to tell it from others of that name: `setter`, `(int,String)`. */
  role?: string;
  /** The dotted name of the type that it belongs to, where that is not around it: in an extension. */
  memberOf?: string;
  /** Its code counts in its parent's hash too, as it did before it was a symbol. */
  staysInParent?: boolean;
  /** The file's top-level statements are its code too, as a component's are. */
  runsTopLevel?: true;
}

/** Collects one file's facts while a language walks its tree. */
export class FactBuilder {
  readonly names: Scopes;
  /** The declaration whose code is being walked. */
  owner = 0;
  private readonly declarations: Declaration[] = [{ kind: "module", name: "", parent: -1 }];
  readonly members = new FieldList(this.declarations);
  private readonly records: WrittenRecord[] = [];
  private readonly sites: Site[] = [];
  private readonly reads: Site[] = [];
  private readonly stores: Store[] = [];
  private readonly imports: ImportFacts[] = [];
  private readonly shown = new Map<number, SymbolDetails>();
  private readonly decisions = new Map<number, number>();
  private readonly fields = new Map<string, number>();
  private depth = 0;
  private tooDeepLine: number | undefined;

  constructor(
    private readonly tree: SyntaxTree,
    private readonly path: string,
    /** With it, each `global` says where it is looked for `from`. */
    looksFrom?: () => number,
  ) {
    this.names = new Scopes(this.declarations, () => this.owner, looksFrom);
  }

  declare(declaration: Omit<Declaration, "parent">, parent = this.owner): number {
    return this.declarations.push(Object.assign(declaration, { parent })) - 1;
  }

  get declarationCount(): number {
    return this.declarations.length;
  }

  /** To read a declaration or add to it. */
  at(index: number): Declaration {
    return this.declarations[index]!;
  }

  siteAt(index: number): Site {
    return this.sites[index]!;
  }

  get sitesSoFar(): readonly Site[] {
    return this.sites;
  }

  /** The named declarations directly in another, as far as the walk has come. */
  membersOf(owner: number): { name: string; index: number }[] {
    return this.declarations.flatMap(({ name, parent, local }, index) =>
      parent === owner && name !== "" && !local ? { name, index } : [],
    );
  }

  annotate(index: number, annotations: readonly Expr[]): void {
    if (annotations.length > 0) (this.at(index).annotations ??= []).push(...annotations);
  }

  /** Makes the declaration a symbol of the graph. */
  show(index: number, details: SymbolDetails): void {
    this.shown.set(index, details);
  }

  /** Walks the code of a declaration. */
  inside<T>(owner: number, walk: () => T): T {
    const outer = this.owner;
    this.owner = owner;
    const result = walk();
    this.owner = outer;
    return result;
  }

  /** Call before walking into a node, and `leave` after. False means that it is nested too deeply to walk. */
  enter(node: SyntaxNode): boolean {
    if (this.depth < MAX_NESTING) return ++this.depth > 0;
    this.tooDeepLine ??= node.line;
    return false;
  }

  leave(): void {
    this.depth--;
  }

  /** Adds to the cyclomatic complexity of the symbol being walked. */
  countDecisions(count = 1): void {
    this.decisions.set(this.owner, (this.decisions.get(this.owner) ?? 0) + count);
  }

  /** @param at the callee's name, or else the nearest node to point at */
  call(
    kind: Exclude<SiteKind, "read" | "write">,
    callee: Expr,
    at: Pick<SyntaxNode, "line" | "column">,
    details: Pick<Site, "name" | "args" | "typeArgs" | "externalResult"> = {},
  ): Extract<Expr, { op: "result" }> {
    const site = this.sites.push({ kind, owner: this.owner, callee, line: at.line, column: at.column, ...details }) - 1;
    return { op: "result", site };
  }

  /** Notes a use of a name or member that is no call, and returns it. Uses of locals are dropped at the end. */
  access(kind: "read" | "write", value: Expr, at: SyntaxNode, details?: Pick<Site, "deletes">): Expr {
    if (value.op === "member" || value.op === "global") {
      this.reads.push({ kind, owner: this.owner, callee: value, line: at.line, column: at.column, ...details });
    }
    return value;
  }

  addRecord(record: Omit<WrittenRecord, "owner" | "line" | "column">, { line, column }: SyntaxNode): void {
    this.records.push({ ...record, owner: this.owner, line, column });
  }

  /**
   * An assignment through the receiver, to a field of the class or object.
   * @param at its name, with which the field can be asked about
   */
  assignField(owner: number, name: string, value: Expr, type?: TypeExpr, at?: SyntaxNode): void {
    const index = getOrCreate(this.fields, `${owner} ${name}`, () =>
      this.declare({ kind: "variable", name, field: true }, owner),
    );
    const field = this.at(index);
    (field.values ??= []).push(value);
    field.type ??= type;
    if (at && this.at(owner).kind === "class") this.members.add(index, { at, node: at.parent! });
  }

  /** An assignment to a member of any other value. */
  assignMember(of: Expr, name: string, value: Expr, at?: SyntaxNode): void {
    if (value.op === "external" || value.op === "unknown") return;
    this.stores.push({ of, name, value, at: at && { owner: this.owner, line: at.line, column: at.column } });
  }

  addImport(at: SyntaxNode, details: Omit<ImportFacts, "owner" | "line" | "column">): void {
    this.imports.push({ ...details, owner: this.owner, line: at.line, column: at.column });
  }

  finish(
    module: Partial<Omit<FileFacts, "declarations" | "sites" | "stores" | "imports">> & { doc?: string },
    findFieldPath?: PathFinder,
  ): FileFacts {
    const { doc, ...rest } = module;
    const { root } = this.tree;
    this.names.finish();
    this.at(0).name = this.path.slice(this.path.lastIndexOf("/") + 1).replace(/(?<=.)\.[^.]*$/, "");
    this.show(0, { kind: "module", at: root, nodes: [root], doc });
    const symbolOf = this.finishSymbols();
    this.members.finish(this.shown, findFieldPath);
    noteDefinitions([...this.sites, ...this.reads, ...this.records], this.shown, this.declarations, symbolOf);
    Object.assign(this.at(0).symbol!, { line: 0, column: 0, startLine: 1 });
    if (this.tree.translation) this.at(0).symbol!.endLine = this.tree.lastLine;
    return {
      declarations: this.declarations,
      sites: [...this.sites, ...this.usefulReads(symbolOf)],
      stores: this.stores,
      imports: this.imports,
      records: this.records.length > 0 ? this.records : undefined,
      errorLine: this.tree.firstErrorLine() ?? this.tooDeepLine,
      ...rest,
    };
  }

  /** Returns, for each declaration, the nearest one around it that is a symbol. */
  private finishSymbols(): number[] {
    const symbolRows = new Set(
      [...this.shown].flatMap(([index, { nodes, staysInParent }]) =>
        index === 0 || staysInParent ? [] : nodes.map(({ row }) => row),
      ),
    );
    const timesUsed = new Map<string, number>();
    const symbolOf: number[] = [];
    this.declarations.forEach((declaration, index) => {
      const details = this.shown.get(index);
      symbolOf.push(details ? index : symbolOf[declaration.parent]!);
      if (!details) return;
      const { kind, at, nodes, role, memberOf } = details;
      const around = index === 0 ? "" : this.at(symbolOf[declaration.parent]!).symbol!.qualifiedName;
      const container = around && memberOf ? `${around}.${memberOf}` : around || (memberOf ?? "");
      const name = index === 0 ? "" : `${container && `${container}.`}${declaration.name}${role ? `#${role}` : ""}`;
      const count = (timesUsed.get(name) ?? 0) + 1;
      timesUsed.set(name, count);
      declaration.symbol = {
        kind,
        qualifiedName: count === 1 ? name : `${name}#${count}`,
        line: at.line,
        column: at.column,
        startLine: nodes[0]!.line,
        endLine: nodes.at(-1)!.endLine,
        signature: shorten(details.signature?.replace(/\s+/g, " "), MAX_SIGNATURE_LENGTH),
        doc: shorten(details.doc, MAX_DOC_LENGTH),
        complexity: kind === "function" || kind === "method" ? 1 : undefined,
        isTest: details.isTest || undefined,
        hash: hashCode(nodes, symbolRows),
      };
    });
    for (const [owner, count] of this.decisions) {
      const symbol = this.at(symbolOf[owner]!).symbol!;
      if (symbol.complexity !== undefined) symbol.complexity += count;
    }
    return symbolOf;
  }

  /** A symbol that uses a name many times refers to it once. Each use of a member stays, since it may run an accessor. */
  private usefulReads(symbolOf: number[]): Site[] {
    const seen = new Set<string>();
    const namesSymbol = (value: Expr): boolean =>
      value.op === "union"
        ? value.of.some(namesSymbol)
        : value.op === "ref" && (this.shown.has(value.to) || this.at(value.to).kind === "import");
    return this.reads.filter(({ callee, owner, definition }) => {
      if (callee.op === "member") return callee.of.op !== "external" && callee.of.op !== "unknown";
      if (callee.op !== "global" && !namesSymbol(callee)) return false;
      const key = `${definition ?? symbolOf[owner]} ${callee.op === "ref" ? callee.to : JSON.stringify(callee)}`;
      return !seen.has(key) && seen.add(key);
    });
  }
}

function shorten(text: string | undefined, limit: number): string | undefined {
  if (!text) return undefined;
  return text.length > limit ? `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}
