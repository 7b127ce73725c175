import type { Channel } from "./channels";
import type { PackageUse } from "./packages";
import type { MemberUses } from "./usages";
import type { SymbolId } from "./ids";

export const SYMBOL_KINDS = ["module", "class", "function", "method", "variable"] as const;
export type DeclaredKind = (typeof SYMBOL_KINDS)[number];
/**
 * A route or a page is declared by no one statement: the linker makes it. A field is a member that stays part of the
 * symbol around it: a type's property, an enum's member, an object's key, an attribute that methods assign.
 */
export type SymbolKind = DeclaredKind | "route" | "field";
export const FINDABLE_KINDS = [...SYMBOL_KINDS, "field"] as const;

/** From the strongest to the weakest. */
export const EVIDENCE_LEVELS = ["exact", "possible", "guess"] as const;
export type Evidence = (typeof EVIDENCE_LEVELS)[number];

export const PROVENANCES = ["static", "runtime", "any"] as const;
export type Provenance = (typeof PROVENANCES)[number];

export interface GraphSymbol {
  id: SymbolId;
  name: string;
  /** The part of the id after `::`. */
  qualifiedName: string;
  /** A better dotted name, where the id leaves out keys on the way to it. */
  path?: string;
  kind: SymbolKind;
  file: string;
  /** The symbol that contains this one. Only a module has none. */
  parent?: SymbolId;
  /** The line of the name, from 1. A module's is 0. */
  line: number;
  /** From 0, in UTF-16 code units, as editors count. */
  column: number;
  /** Decorators and overloads included. */
  startLine: number;
  endLine: number;
  signature?: string;
  doc?: string;
  complexity?: number;
  /** A test itself. Helpers and fixtures are not, though their file is a test file. */
  isTest: boolean;
  /** A method that runs when its name is read or assigned. */
  isProperty?: true;
  /** Of the symbol's own code. Comments, layout, position and nested symbols do not change it. */
  hash: string;
}

export interface GraphFile {
  /** Relative to the root, with `/`. */
  path: string;
  language: string;
  /** Of the decoded text. Empty when the file was not read. */
  hash: string;
  lines: number;
  isTest: boolean;
  /** A `partial` file has syntax errors; a `skipped` one has no symbols. */
  status: "indexed" | "partial" | "skipped";
  /** Why it is partial or skipped. */
  problem?: string;
}

export type EdgeKind = "calls" | "references" | "inherits" | "overrides";

/** One site and one target. It belongs to the file of `from`. */
export interface StaticEdge {
  kind: EdgeKind;
  from: SymbolId;
  to: SymbolId;
  line: number;
  column: number;
  evidence: Evidence;
  channel?: Channel;
}

export interface ImportEdge {
  file: string;
  /** The symbol that holds the import statement. */
  from: SymbolId;
  specifier: string;
  name?: string;
  alias?: string;
  /** The project file that it loads. Left out for a third-party or missing module. */
  target?: string;
  /** It leads into the project, but the module or the name is not there. */
  broken: boolean;
  line: number;
  column: number;
  typeOnly: boolean;
  deferred: boolean;
}

/** A call whose target is not known, in the project or out of it. */
export interface UnresolvedCall {
  from: SymbolId;
  /** As spelled at the site. Empty when the callee is no name. */
  name: string;
  line: number;
  column: number;
}

/**
 * Why a use of a name may mean a symbol that it has no edge to.
 * - `unknown`: nothing is known of the receiver or the name. `returned`: it came out of a library. `limit`: a limit
 *   on inference cut the search for it short.
 * - `overrides`: the method that it calls has too many overrides to follow.
 * - `outside`: the receiver is a member of something outside, which may be the project's own object. `typed`: it is
 *   declared as of an outside type, which a class of the project may extend.
 */
export type DoubtReason = "unknown" | "returned" | "limit" | "overrides" | "outside" | "typed";

/** A use of a name whose targets are not all known. Every unresolved call is one. */
export interface Doubt extends UnresolvedCall {
  reason: DoubtReason;
  /** A `call` counts as external, and one that is resolved `partly` has known targets too. A `keyword` names an argument. */
  use: "unresolved" | "call" | "partly" | "read" | "keyword";
}

/** Where a file has a word that no site stands for. */
export interface Spelling {
  word: string;
  file: string;
  line: number;
  kind: SpellingKind;
}

/** A `key` is a string that indexes something or is the key of an entry. `unparsed` is any word of a partial file. */
export const SPELLING_KINDS = ["string", "key", "unparsed"] as const;
export type SpellingKind = (typeof SPELLING_KINDS)[number];

/** How the calls written in the source ended. */
export interface CallTally {
  resolved: number;
  external: number;
  unresolved: number;
}

/** All that resolving one file gives. */
export interface FileResolution {
  edges: StaticEdge[];
  imports: ImportEdge[];
  doubts: Doubt[];
  tally: CallTally;
  members?: MemberUses;
  /** Left out where the project is all one package. */
  package?: PackageUse;
  /** The file's classes that have an ancestor outside the project and its standard library. Left out where none has. */
  outsideHeirs?: SymbolId[];
}

export function symbolId(file: string, qualifiedName: string): SymbolId {
  return qualifiedName === "" ? file : `${file}::${qualifiedName}`;
}
