import { extractFacts } from "../languages/extract-facts";
import type { Language } from "../languages/language";
import { languageOf } from "../languages/registry";
import { getOrCreate, groupBy } from "../model/collections";
import type { Declaration, Expr, FileFacts, Site } from "../model/facts";
import { type ImportEdge, type StaticEdge, symbolId } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import type { GraphReader } from "../store/graph-reader";
import type { Project } from "../graph/project";
import { type LanguageRules, rulesOf } from "./language-rules";

/** Code that expects the failure, or looks before it leaps. */
const GUARD =
  /\b(?:raises|assertRaises\w*|suppress|toThrow\w*|throws)\(|@ts-(?:expect-error|ignore)|\btypeof [\w.]+ [!=]=/;
const PROBE = /\b(?:hasattr|getattr)\([^,]*,\s*(?:["'](\w+)["'])?/g;
const HANDLER = /^\s*except\b[^:]*\b(?:Import|ModuleNotFound|Attribute|Name|Type)Error\b/;

/** One file on one side of a change: its facts, joined to the graph's edges. */
export class SourceView {
  readonly language: Language;
  readonly rules: LanguageRules | undefined;
  private sitesByPlace: Map<string, Site[]> | undefined;

  constructor(
    readonly graph: GraphReader,
    readonly file: string,
    readonly lines: readonly string[],
    readonly facts: FileFacts,
  ) {
    this.language = languageOf(file)!;
    this.rules = rulesOf(this.language.id);
  }

  /** The id of the symbol that is the declaration, or else the nearest around it. */
  symbolAround(index: number): string {
    let declaration = this.facts.declarations[index]!;
    while (!declaration.symbol) declaration = this.facts.declarations[declaration.parent]!;
    return symbolId(this.file, declaration.symbol.qualifiedName);
  }

  declarationOf(id: string): Declaration | undefined {
    return this.facts.declarations.find(({ symbol }) => symbol && symbolId(this.file, symbol.qualifiedName) === id);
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
    return this.isGuarded(line, name) ? "the code around it expects a failure" : undefined;
  }

  private spell(expr: Expr): string | undefined {
    if (expr.op === "module") return expr.specifier;
    if (expr.op === "member") {
      const container = this.spell(expr.of);
      return container && `${container}.${expr.name}`;
    }
    const { kind, values = [] } = (expr.op === "ref" && this.facts.declarations[expr.to]) || {};
    return kind === "import" && values.length === 1 ? this.spell(values[0]!) : undefined;
  }

  /** Facts hold no control flow, so the blocks around the line are found by their indentation. */
  private isGuarded(line: number, name: string | undefined): boolean {
    const { lines } = this;
    const probes = (text: string): boolean =>
      [...text.matchAll(PROBE)].some(([, probed]) => !name || !probed || probed === name);
    const indentOf = (index: number): number => lines[index]!.search(/\S|$/);
    const hasCode = (index: number): boolean => !/^\s*(?:#|$)/.test(lines[index]!);
    if (lines[line - 2]?.includes("@ts-")) return true;
    let depth = Infinity;
    for (let index = Math.min(line, lines.length) - 1; index >= 0 && depth > 0; index--) {
      if (!hasCode(index) || indentOf(index) >= depth) continue;
      depth = indentOf(index);
      if (GUARD.test(lines[index]!) || probes(lines[index]!)) return true;
      if (!/^\s*try:/.test(lines[index]!)) continue;
      for (let next = index + 1; next < lines.length; next++) {
        if (!hasCode(next) || indentOf(next) > depth) continue;
        if (HANDLER.test(lines[next]!)) return true;
        if (!/^\s*except\b/.test(lines[next]!)) break;
      }
    }
    return false;
  }
}

/** The last part of a module's name: its file's, or for a package its folder's. */
export function moduleName(file: string): string {
  return /([^/]*?)(?:\/__init__)?\.\w+$/.exec(file)?.[1] ?? "";
}

/** The graph on one side of a change. The graph keeps no arguments or parameters, so files are parsed as needed. */
export class Side {
  readonly graph: GraphReader;
  private readonly views = new Map<string, Promise<SourceView>>();

  constructor(private readonly project: Project) {
    this.graph = project.graph;
  }

  /** Undefined where this side has no such source file. */
  async view(file: string): Promise<SourceView | undefined> {
    if ((this.graph.file(file)?.status ?? "skipped") === "skipped") return undefined;
    return getOrCreate(this.views, file, async () => {
      const text = this.project.readSource(file);
      return new SourceView(this.graph, file, text.split("\n"), await extractFacts(file, text));
    });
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
