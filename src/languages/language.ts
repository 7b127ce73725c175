import type { FileFacts } from "../model/facts";
import type { SyntaxTree } from "./support/syntax-tree";
import type { Soundness, Translation } from "./support/translation";

/** All that the indexer and the resolver know of a language. */
export interface Language {
  /** As `--lang` takes it and as counts report it. */
  id: string;
  /** As its makers write it. */
  title: string;
  /** Lower-case file endings, with the dot, each with its grammar's name in `grammars/`, or "" for none. */
  extensions: Record<string, string>;
  /** Further files that are its own for their place or their whole name. They need no grammar. */
  claims?: { paths: RegExp; globs: readonly string[] };
  /** Of a language whose files hold code in regions. With `isSound`, it leaves out the regions that fail it. */
  regions?: { grammars: readonly string[]; translate: (source: string, isSound?: Soundness) => Translation };
  /** Its files are never loaded as modules, so a trace knows them as data. Code renders a `template`. */
  role?: "template" | "notebook";
  /** Where a file can name its own encoding. */
  declaredEncoding?(bytes: Uint8Array): string | undefined;
  /** Rewrites syntax that the grammar does not know, keeping every line and offset. */
  prepareSource?(source: string): string;
  /** What the grammar reads in place of the text, with the same length. Lines and names still come from the text. */
  maskSource?(source: string): string;
  /** Mends half-written code that did not parse, keeping every line. The parser's own recovery can lose definitions. */
  repairSource?: (source: string) => string;
  /** A pure function of its arguments. */
  extract(tree: SyntaxTree, path: string): FileFacts;
  isTestFile(path: string): boolean;
  /** The name, without its ending, of the file that an import of its folder loads. */
  folderFile?: string;
  family: LanguageFamily;
}

/** Languages that can call each other. Names never match across families. */
export interface LanguageFamily {
  id: string;
  traits: Traits;
  modules: ModuleLocator;
  installed?: InstalledLocator;
  /** The files that make their folder a package which is built or installed by itself. `*.x` stands for an ending. */
  packageFiles?: readonly string[];
  /** Those of them that name the functions which a package is started by, and so are read in the root too. */
  startFiles?: readonly string[];
  /**
   * A summary of the standard library, extracted like any other file with that extension. Its top-level names are
   * visible everywhere. A body that calls a parameter makes the caller call that argument.
   */
  library: { file: string; extension: string };
}

/** How the family's objects behave. */
export interface Traits {
  /** Calling a class runs these. The first is the one that the arguments are for. */
  constructorNames: string[];
  /** A method taken from its class takes the receiver as its first argument. */
  explicitReceiver: boolean;
  /** A class is an instance of another, so syntax that is applied to it runs none of its instances' methods. */
  hasMetaclasses?: boolean;
  /** Applying a decorator rebinds the name to what the decorator returns. */
  decoratorsRebind: boolean;
  /** Names with this prefix are not taken by a star import or export. */
  privatePrefix?: string;
  /** A name that no star export passes on. */
  defaultExport?: string;
  /**
   * Present where functions of one name are told apart by their parameters. It lists the built-in types by name, each
   * with the types that it converts to, best first. A listed type fits nothing else, but for the types under
   * `*`, which take anything.
   */
  overloading?: Record<string, string[]>;
  /** A field and a method may share a name: a call means the method, and any other use the field. */
  separateFields?: boolean;
  /** A class's own method and its instances' may share a name, and neither hides the other. */
  separateStatics?: boolean;
  /** The name of an interface or a type alias can stand before a static member, as that of a class can. */
  typesAreValues?: boolean;
  /** An extension may add members to a type that is not the project's. */
  extendsAnyType?: boolean;
  /** An import opens a whole namespace, so a file depends on the files whose types and extensions it uses. */
  importsByUse?: boolean;
  /** The name of the innermost `implicitReceiver`, where functions can have one. */
  implicitReceiver?: string;
  /** A method's type variable takes any argument as it is, which is a better fit than a supertype. */
  prefersGenerics?: boolean;
  /** A class can be made from another of its kind with no constructor for that, and a constructor converts arguments. */
  copiesImplicitly?: boolean;
  /** A function that is defined outside a class leaves its defaults to its prototype. */
  announcesDefaults?: boolean;
  /** A function may stand for an interface that has one abstract method, and takes its parameters' types from that. */
  singleMethodInterfaces?: boolean;
  /** Imports are pasted in as text, so a macro that they bring takes the place of a function with its name. */
  hasMacros?: boolean;
  /** A pointer has the type of what it points to, so indexing a value with no index method gives the same type. */
  pointerArithmetic?: boolean;
  /** The class of the library summary that a class with no other supertype has. */
  rootClass?: string;
  /** No type names the interfaces that it implements, so any method may be one that outside code calls. */
  implementsSilently?: boolean;
  /** An object passes for any type whose members it has, so a value of an outside type may be of any class. */
  fitsByShape?: boolean;
  /** A method's name that outside code is unlikely to have too, so that it alone tells an unknown receiver's class. */
  telltaleName?: RegExp;
  /** The full names of the language's own classes, where a project can open them again and add methods. */
  coreClasses?: RegExp;
  /** A method's name that spells, as its first group, the class of its first argument. */
  visitorName?: RegExp;
  /** The names of outside functions that look at a function or an object, and run none of its code. */
  inspectors?: RegExp;
  /** The methods of a list that call a function with each item. */
  loopMethods?: string[];
  /** What a method of a string gives, where that can be told. `hole` stands for a part that cannot. */
  textAfter?(text: string, method: string, args: readonly string[], hole: string): string | undefined;
  /** No compiler checks a call, so of its several targets those that do not suit it are only guesses. */
  weighsTargets?: boolean;
  /** The `lookups` of these `classes` of the library summary run this `method` of a key. */
  hashing?: { classes: string[]; lookups: ReadonlySet<string>; method: string };
  /** The methods behind syntax for which a parameter's callers are followed as far as for a call. */
  followedMethods?: ReadonlySet<string>;
  /** The same holds for a member that may be an accessor. */
  followsAccessors?: boolean;
  /** What syntax calls in place of a method that the class lacks, by that method's name. */
  standInMethods?: Record<string, string>;
  /** Methods that stand for syntax. The extractor gives these names to index and call signatures too. */
  methods: {
    call: string;
    /** Another language of the family has this name for it. */
    otherCall?: string;
    index: string;
    /** Runs for `table[key] = value`, which the rules of frameworks then see as that call. */
    setIndex?: string;
    iterate: string;
    next: string;
    /** Answers for members that the class does not declare. */
    missingMember: string;
    /** Whether merely reading such a member runs `missingMember`. */
    readsRunMissingMember?: boolean;
    /** Runs for every assignment to a member. */
    setMember?: string;
    /** Run when a field that the class does not declare is read or assigned. They answer for no method. */
    missingField?: { read: string; write: string };
    /** Run when an instance that a class holds as an attribute is read or assigned. */
    descriptorGet?: string;
    descriptorSet?: string;
    /** Run in place of `setMember` and `descriptorSet` when the member is deleted. */
    deleteMember?: string;
    descriptorDelete?: string;
    /** The member under which a class holds its own class, whose `call` runs when an instance is made. */
    metaclass?: string;
    /** Gives a generator, whose third type argument is what awaiting the object gives. */
    await?: string;
    /** Joins two strings or two lists, where the extractor cannot tell that from other addition. */
    add?: string;
  };
  /** Classes of the library summary that syntax stands for. Each has one type parameter. */
  classes: {
    iterable: string;
    awaitable: string;
    tuple: string;
    /** As a class's attribute, it runs the functions that it holds under the keys `get`, `set` and `delete`. */
    accessor?: string;
  };
}

/** The project as a locator sees it. Every question is recorded, so a changed answer re-resolves the asker. */
export interface ProjectView {
  /** The name of the root folder, which matters when it is a package itself. */
  readonly rootName: string;
  hasFile(path: string): boolean;
  /** Whether any source file lies below the folder. The root is "". */
  hasFolder(path: string): boolean;
  /** The paths of the source files and manifests with this name, in order. */
  filesNamed(name: string): readonly string[];
  /** The paths of the folders with this name that hold source files, in order. */
  foldersNamed(name: string): readonly string[];
  manifestText(path: string): string | undefined;
  /** The `moduleAliases` of a source file. */
  aliasesIn(path: string): readonly [string, string][];
  readonly unlisted: UnlistedFiles;
  /** Keeps `compute`'s answer until something that it asked changes. */
  remember<T>(key: string, compute: () => T): T;
}

/** What the index does not list, read when it is asked for. A path is from the root, or else absolute. */
export interface UnlistedFiles {
  /** The path of a file, with its links followed. Undefined where there is none. */
  find(path: string): string | undefined;
  text(path: string): string | undefined;
  hasFolder(path: string): boolean;
  /** The names in a folder, in order. */
  namesIn(folder: string): string[];
  environment(name: string): string | undefined;
}

/** Where the packages that a project has installed declare their types. */
export interface InstalledLocator {
  /** Whether the file has anything installed to import. */
  isPresent(importer: string, project: ProjectView): boolean;
  /** `project` stands for installed files here, and the importer may be one. */
  locate(specifier: string, importer: string, project: ProjectView): ModuleLocation;
  submodule?(folder: string, name: string, project: ProjectView): ModuleLocation;
  /** The text without what declares nothing, which is most of the time that parsing would take. */
  outline(text: string): string;
  /** Matches a text that may pass on names which it does not spell. */
  passesOn: RegExp;
}

export type ModuleLocation =
  /** `files` make up the module. `folder` is where its submodules are, for a package. */
  | { found: "project"; files: string[]; folder?: string }
  /** All that declares this `package`. What no file declares in it is external. */
  | { found: "package"; name: string }
  /** Part of the standard library, whose names are the top-level ones of the summary. */
  | { found: "library" }
  /**
   * From the standard library or a third party. `summary` is the class of the library summary that stands for it. What
   * `isPlain` deals in strings, numbers and its own objects, and never hands back the project's.
   */
  | { found: "external"; summary?: string; isPlain?: boolean }
  /** It points into the project, and nothing is there. */
  | { found: "nothing" };

export interface ModuleLocator {
  /** Whether a file that is not source bears on where modules are: `tsconfig.json`, `package.json`. */
  isManifest(path: string): boolean;
  locate(specifier: string, importer: string, project: ProjectView): ModuleLocation;
  /** Where the members of a package include the modules in its folder. */
  submodule?(folder: string, name: string, project: ProjectView): ModuleLocation;
  loader?: NameLoader;
  /** Files whose top-level `name` is visible in `file` without an import, nearest first. */
  ambientFiles?(name: string, file: string, project: ProjectView): string[];
  /**
   * What a build tool imports for a name that the file does not declare.
   * @param declaring gives the files that declare or export a name
   */
  autoImports?(
    name: string,
    file: string,
    project: ProjectView,
    declaring: (name: string) => readonly string[],
  ): AutoImports;
}

/** Where several files declare one name of a package, a manifest may say which of them is loaded. */
export interface NameLoader {
  loads(declared: { file: string; namespace: string; name: string }, user: string, project: ProjectView): boolean;
  /** Otherwise the file may include a nearer one by itself, and the loader only settles a tie. */
  isReliedOnBy(user: string, project: ProjectView): boolean;
}

export type AutoImports = { file: string; name: string }[] | "external";
