/**
 * A file as a list of statements, each with the names that it binds and reads. Names are only spelled here, not bound,
 * so following them needs no inference to be complete. These facts are extracted on demand, for the few files that a
 * change bears on, and are not saved.
 */

export type StatementRole =
  /** It only takes names from another module, or offers names to others. */
  | "import"
  | "decorator"
  /** A definition, without the statements in it. */
  | "header"
  /** Documentation that the running program can read. */
  | "doc"
  | "code";

export type StatementMark =
  /** Of a decorator: it alters only what it decorates. Of an import: loading the module does nothing else. */
  | "inert"
  /** Of an import: the module is certain to be there. */
  | "available"
  /** Of an import: it changes how the file is compiled. */
  | "directive"
  /** What it defines must be overridden. */
  | "abstract"
  /** What it defines needs no instance. */
  | "static"
  /** The class that it defines is told of each subclass. */
  | "watchesHeirs"
  /** Its text holds examples, which a runner may take for tests. */
  | "examples"
  /** It chooses between ways. */
  | "condition"
  | "return"
  /** It stands where a statement must, and does nothing. */
  | "empty";

export interface NameUse {
  name: string;
  /** Of a member: whether it is one of the receiver. Left out for a bare name. */
  of?: "self" | "other";
}

export interface Binding {
  /** `*` for all the names of a module. */
  name: string;
  /** Of an import: the module, as it is written. */
  from?: string;
  /** Of an import or an export: what the name is called where it comes from. Left out for a whole module. */
  original?: string;
}

/** A place that a statement stores into, other than a local variable. */
export interface StoredPlace {
  name: string;
  /** Of a member: `self`, `class`, or the name that stands before it. */
  of?: string;
  /** The name is declared to be one of an outer scope. */
  outer?: true;
}

/** Nothing here covers the statements inside it. */
export interface Statement {
  role: StatementRole;
  line: number;
  column: number;
  /** Where it, or the part before the first statement in it, ends on that line. Left out if it goes on. */
  endColumn?: number;
  /** How many calls must have begun for it to run: 0 for what runs as the file is loaded. */
  depth: number;
  /** Comments, layout and position do not change it. */
  hash: string;
  marks: StatementMark[];
  binds: Binding[];
  /** What is evaluated when it runs. */
  reads: NameUse[];
  /** What its annotations spell, where the running program can read them. */
  annotations: NameUse[];
  strings: string[];
  /** What it calls or constructs, each by its last name, which may be empty. */
  calls: string[];
  stores: StoredPlace[];
  /** Of a decorator: its last name, and its named arguments. A string stands there without its quotes. */
  decorator?: { name: string; options: Record<string, string> };
  /** Of a function's header. */
  parameters?: string[];
  /** Of a class's header: the dotted names of what it is built on. */
  bases?: string[];
}
