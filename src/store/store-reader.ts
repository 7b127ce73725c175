import { getOrCreate } from "../model/collections";
import type {
  EdgeKind,
  GraphFile,
  GraphSymbol,
  ImportEdge,
  StaticEdge,
  SymbolKind,
  UnresolvedCall,
} from "../model/graph";
import { countByLanguage, countEdges } from "./counts";
import type { GraphCounts, GraphReader } from "./graph-reader";
import type { GraphStore } from "./graph-store";
import { selectEdges, selectImports, selectSymbolNames, selectSymbols, selectUnresolved } from "./row-queries";
import { EDGE_KINDS, keyRange } from "./schema";

/** A walk asks for the symbols of the same few files again and again. */
const FILES_KEPT = 64;

/** What was read since the graph last changed. */
class Answers {
  readonly symbolsByFile = new Map<string, GraphSymbol[]>();
  readonly symbols = new Map<string, GraphSymbol | undefined>();
  readonly edgesTo = new Map<string, StaticEdge[]>();
  readonly edgesFrom = new Map<string, StaticEdge[]>();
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

  symbol(id: string): GraphSymbol | undefined {
    return getOrCreate(this.answers.symbols, id, () => this.ofSymbol(id, selectSymbols, "key = ?")[0]);
  }

  symbolsIn(file: string): GraphSymbol[] {
    const { symbolsByFile } = this.answers;
    if (symbolsByFile.size > FILES_KEPT) symbolsByFile.clear();
    const read = (): GraphSymbol[] =>
      this.ofFile(file, (store, key) => selectSymbols(store, "key BETWEEN ? AND ?", ...keyRange(key)));
    return [...getOrCreate(symbolsByFile, file, read)];
  }

  symbolsNamed(name: string): GraphSymbol[] {
    return selectSymbols(this.store(), "name = ?", name);
  }

  symbolNames(): ReturnType<GraphReader["symbolNames"]> {
    return (this.answers.names ??= selectSymbolNames(this.store()));
  }

  allSymbols(kind?: SymbolKind): GraphSymbol[] {
    const where = "key BETWEEN ? AND ? AND kind = coalesce(?, kind)";
    return this.ofEveryFile((store, key) => selectSymbols(store, where, ...keyRange(key), kind ?? null));
  }

  edgesFrom(id: string, kind?: EdgeKind): StaticEdge[] {
    const edges = getOrCreate(this.answers.edgesFrom, id, () => this.ofSymbol(id, selectEdges, "source = ?"));
    return edges.filter((edge) => kind === undefined || edge.kind === kind);
  }

  edgesTo(id: string, kind?: EdgeKind): StaticEdge[] {
    const edges = getOrCreate(this.answers.edgesTo, id, () => this.ofSymbol(id, selectEdges, "target = ?"));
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
    return this.ofFile(file, (store, key) => selectImports(store, "target = ?", key));
  }

  allImports(): ImportEdge[] {
    return this.ofEveryFile((store, key) => selectImports(store, "file = ?", key));
  }

  unresolvedNamed(name: string): UnresolvedCall[] {
    return selectUnresolved(this.store(), "name = ?", name);
  }

  unresolvedFrom(id: string): UnresolvedCall[] {
    return this.ofSymbol(id, selectUnresolved, "source = ?");
  }

  countsByLanguage(): Record<string, GraphCounts> {
    return structuredClone((this.answers.counts ??= countByLanguage(this.store())));
  }

  edgeCounts(): ReturnType<GraphReader["edgeCounts"]> {
    return { ...(this.answers.edgeCounts ??= countEdges(this.store())) };
  }

  private ofSymbol<T>(id: string, select: (store: GraphStore, where: string, key: number) => T[], where: string): T[] {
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
