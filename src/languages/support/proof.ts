import type { Caveats, DefinitionMark, Guard } from "../../model/caveats";
import { hashCode } from "./code-hash";
import { SyntaxNode, type SyntaxTree } from "./syntax-tree";

/** What a proof of breakage must know of a language, beyond its facts. */
export interface ProofRules {
  /** As a sentence names the language. */
  title: string;
  /** Where the number of arguments is checked: when the call runs, when it is compiled, or nowhere. */
  checksArguments: "run" | "compile" | "never";
  /** How a file comes by the names of another: only by an import, also as a global, or also through a shared package. */
  names: "imports" | "globals" | "packages";
  /** A name that exists without any declaration, or that the standard library is likely to have too. */
  isBuiltIn(name: string): boolean;
  /** A member that a type may have without declaring it. */
  isUniversalMember?(name: string): boolean;
  /** Whether a base from outside the project is known not to give a type this member. */
  baseLacks?(base: string, member: string): boolean;
  /** The same for an outside type of props. `isOfTag` says that its type argument is a literal. */
  propsLack?(type: string, member: string, isOfTag: boolean): boolean;
  /** Whether a loader that is passed to this callee, or held under this key, must give a module with a default export. */
  takesDefault?(name: string): boolean;
  /** Whether what the file declares, in this package, may only add to or stand in for something from outside. */
  mayPatchOutside?(path: string, packageName: string): boolean;
  /** Whether the file may declare globals. */
  isAmbient?(path: string): boolean;
  /** Whether the file is a test's input, which need not compile. */
  isTestInput?(path: string): boolean;
  /** The files that may be the submodule `name` of this one. */
  submodules?(path: string, name: string): string[];
  /** Methods that each class may give its own parameters. */
  unsubstituted?: readonly string[];
  /** A method that is not marked as an override hides no inherited one. */
  marksOverrides?: boolean;
  /** An import of what is not there fails even when nothing uses it. */
  checksImports?: boolean;
  /** A class fails when it lacks a base's method that has no body, unless that is marked `optional`. */
  demandsAbstract?: boolean;
  ignoresCase?: boolean;
  /** A class may be named where it does not exist, as long as nothing is asked of it. */
  loadsClassesLazily?: boolean;
  calls?: {
    ignoreExtraArguments?: boolean;
    /** A call's results may be all the arguments of another. */
    spreadResults?: boolean;
    /** Named arguments fill only named parameters, or else become one last value. A block is no argument. */
    gatherNamed?: boolean;
  };
  /** By the type of a node, with spaces between several. */
  caveats?: Record<string, (node: SyntaxNode, notes: CaveatNotes) => void>;
  /** For what the grammar is not shown. */
  caveatsInText?(source: string): Guard[];
}

export interface CaveatNotes {
  guard(kind: Guard["kind"], around: SyntaxNode, name?: string): void;
  generator(node: SyntaxNode): void;
  mark(name: SyntaxNode | undefined, mark: DefinitionMark): void;
  readonly caveats: Caveats;
}

export function caveatsIn(tree: SyntaxTree, source: string, rules: ProofRules | undefined): Caveats {
  const caveats: Caveats = { guards: rules?.caveatsInText?.(source) ?? [], generators: [], marks: [], words: [] };
  const notes: CaveatNotes = {
    caveats,
    guard: (kind, { line, endLine }, name) => caveats.guards.push({ kind, line, endLine, name }),
    generator: (node) =>
      caveats.generators.push({ line: node.line, endLine: node.endLine, hash: hashCode([node], new Set()) }),
    mark: (name, mark) => name && caveats.marks.push({ line: name.line, column: name.column, mark }),
  };
  const readers = new Map(
    Object.entries(rules?.caveats ?? {}).flatMap(([types, read]) => types.split(" ").map((type) => [type, read])),
  );
  for (let row = 0; row < tree.nodeCount; row++) {
    const node = new SyntaxNode(tree, row);
    if (node.type.endsWith("identifier")) caveats.words.push({ name: node.text, line: node.line, column: node.column });
    readers.get(node.type)?.(node, notes);
  }
  return caveats;
}

/** The nearest node around it of which this holds, or else the root. */
export function enclosing(node: SyntaxNode, isIt: (around: SyntaxNode) => boolean): SyntaxNode {
  while (node.parent && !isIt(node)) node = node.parent;
  return node;
}

/** Tells whether a name is one of these words. */
export function oneOf(words: string): (name: string) => boolean {
  const all = new Set(words.split(/\s+/));
  return (name) => all.has(name);
}
