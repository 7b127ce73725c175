import type { StatementSyntax } from "./statements";

/** What test selection must know of a language that is traced: how a running program loads files and finds names. */
export interface Dynamics {
  statements: StatementSyntax;
  /** Global. Its first group is a string, and without that it matches a comment. Stored traces depend on it. */
  stringOrComment: RegExp;
  /** The graph misses so many uses of a name that tests without a trace are judged by its spelling too. */
  isLooselyBound: boolean;
  /** Whether the language itself calls or reads a member of this name. */
  isSpecialName(name: string): boolean;
  /** False where the text down to a definition's name shows that it has only decorators that keep to themselves. */
  mayBeRegistered?: (head: string) => boolean;
  isStandardModule(specifier: string): boolean;
  /** Where a library can import a file by a name in a string: the longest such name. */
  dottedName?(path: string): string;
  /** Whether the file is written to be imported by such a name, and not to be started. */
  isLibraryModule?(path: string, text: string, hasFile: (path: string) => boolean): boolean;
  /** Whether the file runs before any other in its folder and below is loaded. */
  isPackageFile?(path: string): boolean;
  /** Whether a program loads the file, or what is built from it, where no trace can see that. */
  isLoadedUnseen?(path: string): boolean;
  names: {
    /** Holds a module's documentation. */
    doc?: string;
    /** Lists what a star import takes. */
    publicNames?: string;
    /** Variables of a module that its loader reads. */
    forLoader: string[];
    /** Through these, a class learns of its subclasses. */
    ofHeirs: string[];
  };
}
