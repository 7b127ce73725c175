import { getOrCreate, groupBy } from "../model/collections";
import type {
  Doubt,
  EdgeKind,
  GraphFile,
  GraphSymbol,
  ImportEdge,
  Spelling,
  StaticEdge,
  SymbolKind,
  UnresolvedCall,
} from "../model/graph";
import { PackageGraph, type PackageUse } from "../model/packages";
import type { Miss, Usage } from "../model/usages";
import type { EntryPoint, KeyUse } from "../model/wiring";
import { countByLanguage, countEdges } from "./counts";
import type { GraphCounts, GraphReader } from "./graph-reader";
import type { GraphStore } from "./graph-store";
import { selectDoubts, selectEdges, selectImports, selectSymbolNames, selectSymbols } from "./row-queries";
import { DOUBT_REASONS, EDGE_KINDS, keyRange } from "./schema";
import { findSpellings, readSpellings, type SpellingTable } from "./spelling-table";
import { SymbolRows } from "./symbol-rows";
import { selectMisses, UsageTable } from "./usage-table";
import type { SymbolId } from "../model/ids";

/** A walk asks for the symbols of the same few files again and again. */
const FILES_KEPT = 64;

/** What was read since the graph last changed. */
class Answers {
  readonly symbolsByFile = new Map<string, GraphSymbol[]>();
  readonly symbols = new SymbolRows(selectSymbols, "key", ({ id }) => id);
  readonly edgesTo = new SymbolRows(selectEdges, "target", ({ to }) => to);
  readonly edgesFrom = new SymbolRows(selectEdges, "source", ({ from }) => from);
  readonly importers = new Map<string, ImportEdge[]>();
  readonly doubtsNamed = new Map<string, Doubt[]>();
  wideCalls?: Map<string, Doubt[]>;
  spellings?: SpellingTable;
  usages?: UsageTable;
  packages?: { byFile: Map<string, PackageUse>; graph: PackageGraph };
  outsideHeirs?: Set<string>;
  entryPoints?: EntryPoint[];
  keyUses?: KeyUse[];
  failures?: Map<number, string>;
  names?: ReturnType<GraphReader["symbolNames"]>;
  counts?: Record<string, GraphCounts>;
  edgeCounts?: ReturnType<GraphReader["edgeCounts"]>;
}

/** Shared by all readers, so that no two graphs of a process have the same revision. */
let lastRevision = 0;

/** One lasting reader over a store that its owner may replace, or put away and bring back. */
export class StoreReader implements GraphReader {
  revision = ++lastRevision;
  private answers = new Answers();

  constructor(private readonly store: () => GraphStore) {}

  /** The owner calls this after each change to the graph. */
  graphChanged(): void {
    this.revision = ++lastRevision;
    this.forgetAnswers();
  }

  forgetAnswers(): void {
    this.answers = new Answers();
  }

  file(path: string): GraphFile | undefined {
    const store = this.store();
    const stored = store.files.get(path);
    if (!stored) return undefined;
    this.answers.failures ??= new Map(
      store.database.select<[number, string]>("file, failure", "resolutions WHERE failure IS NOT NULL"),
    );
    const problem = this.answers.failures.get(stored.key);
    return problem === undefined ? stored.file : { ...stored.file, status: "partial", problem };
  }

  files(): GraphFile[] {
    const { files } = this.store();
    return files.all().map(({ file }) => this.file(file.path)!);
  }

  symbol(id: SymbolId): GraphSymbol | undefined {
    return this.answers.symbols.of(this.store(), id)[0];
  }

  symbolsIn(file: string): GraphSymbol[] {
    const { symbolsByFile } = this.answers;
    if (symbolsByFile.size > FILES_KEPT) symbolsByFile.clear();
    const read = (): GraphSymbol[] =>
      this.ofFile(file, (store, key) =>
        selectSymbols(store, "key BETWEEN ? AND ? AND kind NOT IN ('route', 'field')", ...keyRange(key)),
      );
    return [...getOrCreate(symbolsByFile, file, read)];
  }

  holderOf(file: string, line: number): SymbolId {
    const sql = `SELECT key FROM symbols WHERE key BETWEEN ? AND ? AND kind NOT IN ('route', 'field')
      AND ? BETWEEN start_line AND end_line ORDER BY position DESC LIMIT 1`;
    const [id] = this.ofFile(file, ({ database, files }, key) =>
      database.rows<[number]>(sql, ...keyRange(key), line).map(([holder]) => files.idOf(holder)),
    );
    return id ?? file;
  }

  symbolsNamed(name: string): GraphSymbol[] {
    return selectSymbols(this.store(), "name = ? AND kind <> 'field'", name);
  }

  fieldsIn(file: string): GraphSymbol[] {
    const where = "key BETWEEN ? AND ? AND kind = 'field'";
    return this.ofFile(file, (store, key) => selectSymbols(store, where, ...keyRange(key)));
  }

  fieldsNamed(name: string): GraphSymbol[] {
    return selectSymbols(this.store(), "name = ? AND kind = 'field'", name);
  }

  usagesOf(id: SymbolId): Usage[] {
    return (this.answers.usages ??= new UsageTable(this.store())).of(id);
  }

  missesNamed(name: string): Miss[] {
    return selectMisses(this.store(), name);
  }

  symbolNames(): ReturnType<GraphReader["symbolNames"]> {
    return (this.answers.names ??= selectSymbolNames(this.store()));
  }

  allSymbols(kind?: SymbolKind): GraphSymbol[] {
    const where = "key BETWEEN ? AND ? AND kind = coalesce(?, nullif(kind, 'field'))";
    return this.ofEveryFile((store, key) => selectSymbols(store, where, ...keyRange(key), kind ?? null));
  }

  edgesFrom(id: SymbolId, kind?: EdgeKind): StaticEdge[] {
    const edges = this.answers.edgesFrom.of(this.store(), id);
    return edges.filter((edge) => kind === undefined || edge.kind === kind);
  }

  edgesTo(id: SymbolId, kind?: EdgeKind): StaticEdge[] {
    const edges = this.answers.edgesTo.of(this.store(), id);
    return edges.filter((edge) => kind === undefined || edge.kind === kind);
  }

  edgesIntoFile(file: string, kind: EdgeKind): StaticEdge[] {
    const where = "target BETWEEN ? AND ? AND kind = ?";
    return this.ofFile(file, (store, key) => selectEdges(store, where, ...keyRange(key), EDGE_KINDS.indexOf(kind)));
  }

  allEdges(kind: EdgeKind): StaticEdge[] {
    const where = "source BETWEEN ? AND ? AND kind = ?";
    return this.ofEveryFile((store, key) => selectEdges(store, where, ...keyRange(key), EDGE_KINDS.indexOf(kind)));
  }

  importsIn(file: string): ImportEdge[] {
    return this.ofFile(file, (store, key) => selectImports(store, "file = ?", key));
  }

  importersOf(file: string): ImportEdge[] {
    const read = (): ImportEdge[] => this.ofFile(file, (store, key) => selectImports(store, "target = ?", key));
    return [...getOrCreate(this.answers.importers, file, read)];
  }

  allImports(): ImportEdge[] {
    return this.ofEveryFile((store, key) => selectImports(store, "file = ?", key));
  }

  unresolvedNamed(name: string): UnresolvedCall[] {
    return this.doubtsNamed(name).filter(({ use }) => use === "unresolved");
  }

  unresolvedFrom(id: SymbolId): UnresolvedCall[] {
    return this.doubtsFrom(id).filter(({ use }) => use === "unresolved");
  }

  doubtsNamed(name: string): readonly Doubt[] {
    return getOrCreate(this.answers.doubtsNamed, name, () => selectDoubts(this.store(), "name = ?", name));
  }

  doubtsFrom(id: SymbolId): Doubt[] {
    return this.ofSymbol(id, selectDoubts, "source = ?");
  }

  wideCalls(): ReadonlyMap<string, readonly Doubt[]> {
    const read = (): Doubt[] => selectDoubts(this.store(), "reason = ?", DOUBT_REASONS.indexOf("overrides"));
    return (this.answers.wideCalls ??= groupBy(read(), ({ name }) => name));
  }

  spellingsOf(words: Iterable<string>): Spelling[] {
    return findSpellings((this.answers.spellings ??= readSpellings(this.store())), words);
  }

  heirsOfOutsideTypes(): ReadonlySet<string> {
    const read = (): [string][] =>
      this.store().database.select<[string]>("outside_heirs", "resolutions WHERE outside_heirs IS NOT NULL");
    return (this.answers.outsideHeirs ??= new Set(read().flatMap(([json]) => JSON.parse(json) as string[])));
  }

  packageOf(file: string): string {
    const name = (this.answers.packages ??= this.readPackages()).byFile.get(file)?.name ?? "";
    return name.slice(name.indexOf(":") + 1);
  }

  mayMeet(user: string, other: string): boolean {
    const { byFile, graph } = (this.answers.packages ??= this.readPackages());
    const [member, name] = [byFile.get(user), byFile.get(other)?.name];
    return !member || name === undefined || member.name === name || graph.mayMeet(member, name);
  }

  entryPoints(): readonly EntryPoint[] {
    return (this.answers.entryPoints ??= this.store().links.read("entries"));
  }

  keyUses(): readonly KeyUse[] {
    return (this.answers.keyUses ??= this.store().links.read("uses"));
  }

  countsByLanguage(): Record<string, GraphCounts> {
    return structuredClone((this.answers.counts ??= countByLanguage(this.store())));
  }

  edgeCounts(): ReturnType<GraphReader["edgeCounts"]> {
    return { ...(this.answers.edgeCounts ??= countEdges(this.store())) };
  }

  private readPackages(): NonNullable<Answers["packages"]> {
    const { database, files } = this.store();
    const rows = database.select<[number, string]>("file, package", "resolutions WHERE package IS NOT NULL");
    const byFile = new Map(rows.map(([key, json]) => [files.withKey(key)!.file.path, JSON.parse(json) as PackageUse]));
    return { byFile, graph: new PackageGraph(byFile.values()) };
  }

  private ofSymbol<T>(
    id: SymbolId,
    select: (store: GraphStore, where: string, key: number) => T[],
    where: string,
  ): T[] {
    const store = this.store();
    const key = store.files.keyOf(id);
    return key === undefined ? [] : select(store, where, key);
  }

  private ofFile<T>(path: string, select: (store: GraphStore, fileKey: number) => T[]): T[] {
    const store = this.store();
    const stored = store.files.get(path);
    return stored ? select(store, stored.key) : [];
  }

  /** File by file, so that wasm memory, which never shrinks, holds no more than one file's answer. */
  private ofEveryFile<T>(select: (store: GraphStore, fileKey: number) => T[]): T[] {
    const store = this.store();
    return store.files.all().flatMap(({ key }) => select(store, key));
  }
}
