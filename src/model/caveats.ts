/**
 * What may keep a proof of breakage from holding in a file. These facts are extracted on demand, for the files that a
 * review looks at, and are not saved.
 */

export interface LineRange {
  line: number;
  endLine: number;
}

export interface Guard extends LineRange {
  /** `failure`: the code expects one, or looks before it leaps. `variant`: it may never be compiled. */
  kind: "failure" | "variant" | "arguments";
  /** Where it looks for one name only. */
  name?: string;
}

/** Code that makes names which no declaration shows: reflection, a macro, a code generator. */
export interface Generator extends LineRange {
  hash: string;
}

export type DefinitionMark =
  /** Of a type: it need not have all that its bases demand. */
  | "abstract"
  /** Of a type: it can always be built without arguments. */
  | "defaultConstructor"
  /** Of a method with no body: a subclass cannot do without it. */
  | "demanded"
  | "optional";

export interface Caveats {
  /** One of the kind `arguments` holds calls whose arguments the facts do not count right. */
  guards: Guard[];
  generators: Generator[];
  /** By the place of the definition's name. */
  marks: { line: number; column: number; mark: DefinitionMark }[];
  /** Where the module's function for missing names is known to answer only some: those. */
  answered?: string[];
  /** Every identifier. A type in an annotation has no site to tell its line. */
  words: { name: string; line: number; column: number }[];
}
