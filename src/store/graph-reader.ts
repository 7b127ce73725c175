import type {
  CallTally,
  DeclaredKind,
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
import type { Miss, Usage } from "../model/usages";
import type { EntryPoint, KeyUse } from "../model/wiring";
import type { SymbolId } from "../model/ids";

export interface GraphCounts {
  /** Files that are not skipped. */
  files: number;
  lines: number;
  symbols: Record<DeclaredKind, number>;
  calls: CallTally;
}

/** The static graph. Lists come in a fixed order: by path, then position. Edges include guesses and channels. */
export interface GraphReader {
  /** Changes whenever the graph does, so that what is derived from it can be cached. */
  readonly revision: number;

  file(path: string): GraphFile | undefined;
  files(): GraphFile[];

  symbol(id: SymbolId): GraphSymbol | undefined;
  /** What the file declares, the module first. Routes and fields are not among them. */
  symbolsIn(file: string): GraphSymbol[];
  /** The innermost of those whose text holds the line. */
  holderOf(file: string, line: number): SymbolId;
  /** Without fields. */
  symbolsNamed(name: string): GraphSymbol[];
  fieldsIn(file: string): GraphSymbol[];
  fieldsNamed(name: string): GraphSymbol[];
  /** The id, name and kind of every symbol and field: a list that is cheap to scan. */
  symbolNames(): readonly Pick<GraphSymbol, "id" | "name" | "kind" | "path">[];
  /** Fields are left out unless they are asked for. */
  allSymbols(kind?: SymbolKind): GraphSymbol[];

  edgesFrom(id: SymbolId, kind?: EdgeKind): StaticEdge[];
  edgesTo(id: SymbolId, kind?: EdgeKind): StaticEdge[];
  /** The edges of the kind that end at any symbol of the file. */
  edgesIntoFile(file: string, kind: EdgeKind): StaticEdge[];
  allEdges(kind: EdgeKind): StaticEdge[];

  /** Each place that names the member. Calls of a method are edges instead. */
  usagesOf(id: SymbolId): Usage[];
  missesNamed(name: string): Miss[];

  importsIn(file: string): ImportEdge[];
  importersOf(file: string): ImportEdge[];
  allImports(): ImportEdge[];

  unresolvedNamed(name: string): UnresolvedCall[];
  unresolvedFrom(id: SymbolId): UnresolvedCall[];

  /** The unresolved calls, and the other uses of the name that may mean more than their edges say. */
  doubtsNamed(name: string): readonly Doubt[];
  doubtsFrom(id: SymbolId): Doubt[];
  /** The calls of methods that have too many overrides to follow, by the method's name. */
  wideCalls(): ReadonlyMap<string, readonly Doubt[]>;
  /** The strings that are one of the words, and their stray uses in partial files. A dotted string counts as its last two parts. */
  spellingsOf(words: Iterable<string>): Spelling[];
  /** The folder of the separately built package that holds the file. The root is "". */
  packageOf(file: string): string;
  /** False for files of packages that neither use each other nor have a user in common, so no object gets from one to the other. */
  mayMeet(user: string, other: string): boolean;

  /** The classes that have an ancestor outside the project and its standard library. */
  heirsOfOutsideTypes(): ReadonlySet<string>;

  /** What frameworks start, those in tests included. */
  entryPoints(): readonly EntryPoint[];
  /** Each use of a URL, a route's name, a setting or another key, whether or not anything provides it. */
  keyUses(): readonly KeyUse[];

  countsByLanguage(): Record<string, GraphCounts>;
  /** Distinct pairs of symbols, or of files for imports. Guesses and what channels carry are counted apart. */
  edgeCounts(): Record<EdgeKind | "contains" | "imports" | "guesses" | "channels", number>;
}
