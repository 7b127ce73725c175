import { extractFacts } from "../languages/extract-facts";
import type { Language } from "../languages/language";
import { moduleName } from "../languages/module-names";
import { caveatReaderFor, proofRulesOf } from "../languages/proofs";
import { languageOf } from "../languages/registry";
import type { ProofRules } from "../languages/support/proof";
import type { Caveats, DefinitionMark, Guard } from "../model/caveats";
import { getOrCreate, groupBy } from "../model/collections";
import type { Declaration, Expr, FileFacts, Site, TypeExpr } from "../model/facts";
import { type GraphSymbol, type ImportEdge, type StaticEdge, symbolId } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import type { GraphReader } from "../store/graph-reader";
import type { Project } from "../graph/project";

const GUARD_DOUBTS = {
  failure: "the code around it expects a failure",
  variant: "the code may never be compiled as it stands",
} as const;

/** One file on one side of a change: its facts, joined to the graph's edges. */
export class SourceView {
  readonly language: Language;
  readonly rules: ProofRules | undefined;
  private knownCaveats: Caveats | undefined;
  private declarationsById: Map<string | undefined, Declaration[]> | undefined;
  private sitesByPlace: Map<string, Site[]> | undefined;

  constructor(
    readonly graph: GraphReader,
    readonly file: string,
    readonly facts: FileFacts,
    private readonly readCaveats: () => Caveats,
  ) {
    this.language = languageOf(file)!;
    this.rules = proofRulesOf(file, facts);
  }

  get caveats(): Caveats {
    return (this.knownCaveats ??= this.readCaveats());
  }

  /** The id of the symbol that is the declaration, or else the nearest around it. */
  symbolAround(index: number): string {
    let declaration = this.facts.declarations[index]!;
    while (!declaration.symbol) declaration = this.facts.declarations[declaration.parent]!;
    return symbolId(this.file, declaration.symbol.qualifiedName);
  }

  declarationOf(id: string): Declaration | undefined {
    this.declarationsById ??= groupBy(
      this.facts.declarations,
      ({ symbol }) => symbol && symbolId(this.file, symbol.qualifiedName),
    );
    return this.declarationsById.get(id)?.[0];
  }

  /** What a module or class declares under the name: a symbol, an import, a field. */
  membersOf(container: string, name: string): Declaration[] {
    return this.facts.declarations.filter(
      (each) => each.name === name && each.parent >= 0 && this.symbolAround(each.parent) === container,
    );
  }

  sitesAt({ line, column }: Pick<Site, "line" | "column">): Site[] {
    this.sitesByPlace ??= groupBy(this.facts.sites, (site) => `${site.line} ${site.column}`);
    return this.sitesByPlace.get(`${line} ${column}`) ?? [];
  }

  /** Without guesses and channels. */
  edgesAt({ owner, definition, line, column }: Site): StaticEdge[] {
    return (definition === undefined ? [owner] : [owner, definition])
      .flatMap((each) => this.graph.edgesFrom(this.symbolAround(each)))
      .filter((edge) => edge.line === line && edge.column === column && edge.evidence !== "guess" && !edge.channel);
  }

  /** The project file whose module the expression names through this file's imports. */
  moduleNamedBy(expr: Expr): string | undefined {
    const spelling = this.spell(expr);
    if (spelling === undefined) return undefined;
    const isMeant = ({ specifier, name, target }: ImportEdge): boolean =>
      name === undefined
        ? specifier === spelling
        : `${specifier}.${name}` === spelling && moduleName(target ?? "") === name;
    return this.graph.importsIn(this.file).find(isMeant)?.target;
  }

  /** Why nothing at the line can be proven to fail, if so. With a name, probes for other names are no reason. */
  doubtAt(line: number, name?: string): string | undefined {
    if (!this.rules) return `breaks are not proven in ${this.language.id}`;
    if (this.facts.errorLine !== undefined) return `${this.file} has a syntax error`;
    if (this.rules.isTestInput?.(this.file)) return GUARD_DOUBTS.variant;
    const kind = (["failure", "variant"] as const).find((each) => this.guardAt(line, each, name));
    return kind && GUARD_DOUBTS[kind];
  }

  guardAt(line: number, kind?: Guard["kind"], name?: string): boolean {
    return this.caveats.guards.some(
      (guard) =>
        guard.line <= line &&
        line <= guard.endLine &&
        (kind ?? guard.kind) === guard.kind &&
        (name ?? guard.name) === (guard.name ?? name),
    );
  }

  isMarked({ line, column }: GraphSymbol, mark: DefinitionMark): boolean {
    return this.caveats.marks.some((each) => each.line === line && each.column === column && each.mark === mark);
  }

  /** Whether code in or around the symbol makes names that no declaration shows. */
  generatesIn({ startLine, endLine }: GraphSymbol): boolean {
    return this.caveats.generators.some((each) => each.line <= endLine && startLine <= each.endLine);
  }

  /** Whether the function can be called as a member of its first argument. */
  extendsThroughParameter(id: string): boolean {
    const { declarations } = this.facts;
    const own = this.declarationOf(id);
    return declarations.some(
      ({ parent, expandsTo: [target] = [] }) =>
        target?.op === "ref" && declarations[target.to] === own && declarations[parent]!.kind === "extension",
    );
  }

  /** Whether the type, or the first parameter of the function, is made only of this file's types and of ones known to lack the member. */
  outsideTypesLack({ id }: GraphSymbol, member: string): boolean {
    const { declarations } = this.facts;
    const entered = new Set<Declaration>();
    const declared = (each: Declaration | undefined): boolean => {
      if (!each || each.kind === "import") return false;
      if (entered.size === entered.add(each).size) return true;
      if (each.kind === "function") return declared(declarations[each.parameters?.[0] ?? -1]);
      return each.kind === "interface"
        ? (each.supertypes ?? []).every(lacks)
        : each.type !== undefined && lacks(each.type);
    };
    const lacks = (type: TypeExpr): boolean => {
      if (type.is !== "named") return type.is === "union" && type.of.every(lacks);
      const { name, args } = type;
      const own = name.op === "ref" ? declarations[name.to]! : undefined;
      if (own && own.kind !== "import") return declared(own);
      const spelled = name.op === "member" || name.op === "global" ? name.name : (own?.name ?? "");
      return this.rules?.propsLack?.(spelled, member, args?.[0]?.is === "external") === true;
    };
    return declared(this.declarationOf(id));
  }

  /** The dotted path that the expression names through this file's imports. */
  spell(expr: Expr): string | undefined {
    if (expr.op === "module") return expr.specifier;
    if (expr.op === "member") {
      const container = this.spell(expr.of);
      return container && `${container}.${expr.name}`;
    }
    const { kind, values = [] } = (expr.op === "ref" && this.facts.declarations[expr.to]) || {};
    return kind === "import" && values.length === 1 ? this.spell(values[0]!) : undefined;
  }
}

/** The graph on one side of a change. The graph keeps no arguments or parameters, so files are parsed as needed. */
export class Side {
  readonly graph: GraphReader;
  private readonly views = new Map<string, Promise<SourceView>>();
  private readonly lines = new Map<string, string[]>();

  constructor(readonly project: Project) {
    this.graph = project.graph;
  }

  /** Undefined where this side has no such source file. */
  async view(file: string): Promise<SourceView | undefined> {
    if ((this.graph.file(file)?.status ?? "skipped") === "skipped") return undefined;
    return getOrCreate(this.views, file, async () => {
      const text = this.project.readSource(file);
      const caveatsOf = await caveatReaderFor(file);
      return new SourceView(this.graph, file, await extractFacts(file, text), () => caveatsOf(text));
    });
  }

  linesOf(file: string): string[] {
    return getOrCreate(this.lines, file, () => this.project.readSource(file).split("\n"));
  }

  /** Of the file that holds a symbol of this side. */
  async viewOf(id: string): Promise<SourceView> {
    return (await this.view(fileOfSymbol(id)))!;
  }

  /** The symbols themselves, and all that edges of the kind lead to from them, upward or downward. */
  closure(ids: Iterable<string>, kind: "inherits" | "overrides", direction: "up" | "down"): Set<string> {
    const found = new Set(ids);
    for (const id of found) {
      if (direction === "up") for (const { to } of this.graph.edgesFrom(id, kind)) found.add(to);
      else for (const { from } of this.graph.edgesTo(id, kind)) found.add(from);
    }
    return found;
  }
}
