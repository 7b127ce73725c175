/** What a language's packages say of themselves, and what its tools load without an import. */

export interface Dependency {
  name: string;
  /** The manifest or requirements file that declares it. */
  file: string;
  /** Only development needs it, or only some users do. */
  isOptional: boolean;
}

export interface PackageFacts {
  /** Empty, or with `/` at its end. */
  folder: string;
  name?: string;
  /** Its manifest offers it to other code. */
  isLibrary: boolean;
  /** The source files that its manifest starts, or offers. */
  entryFiles: string[];
  dependencies: Dependency[];
}

export interface ProjectFiles {
  /** The source files of the family. */
  sources: readonly string[];
  /** The project's other text files. */
  others: readonly string[];
  read(path: string): string | undefined;
}

export interface Packaging {
  packagesIn(files: ProjectFiles): PackageFacts[];
  /** Whether a library's users may take the name from that file. `isOffered` tells whether an entry file passes all of it on. */
  isPublic(path: string, name: string, isOffered: boolean): boolean;
  /** Whether other files can take the top-level definition that starts on this line. */
  isExported(name: string, firstLine: string): boolean;
  /** The lines, from 1, of blocks that add to what is declared elsewhere. A compiler reads them though no code names them. */
  augmentingLines?(lines: readonly string[]): Set<number>;
  /** Paths that a tool finds by their name, and whose exports it reads. */
  loadedByName: RegExp;
  /** In the text of a file that is written to be started. */
  script: RegExp;
  /** Members that the language or its standard library calls on any object that has them. */
  protocolNames: RegExp;
  /** Decorators that wrap what they decorate, and tell nobody of it. */
  wrappers: RegExp;
  /** The package that an import of outside code needs. Undefined for what no package supplies. */
  importedPackage(specifier: string): string | undefined;
  supplies(dependency: string, importedPackage: string): boolean;
  /** Dependencies that do their work without being imported. */
  unimported: RegExp;
}
