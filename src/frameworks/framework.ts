/**
 * In an application the framework makes the calls, and the source only says what to call for which key. A framework's
 * folder holds rules that read those statements. A rule is chosen by the access path of what is called, applied or
 * extended (`flask.Blueprint().route`), never by how the file spells it, and sees values that are already followed
 * through variables, imports and helper functions. It says what is provided, mounted or consumed, and one linker joins
 * that across files and languages. Rules never see syntax or each other, so they cannot depend on the order of files.
 *
 * A pattern is an access path in which `{a,b}` is either, `*` any one name, and `**` any steps or none. `<any>.name`
 * fits whatever is spelled so, the project's own code included, and leaves the rule to judge by the arguments.
 */
import type { Channel } from "../model/channels";
import type { EntryKind } from "../model/wiring";
import type { Migrations } from "./migrations";
import type { Summary } from "./summary";

export interface Framework {
  /** As answers show it. */
  name: string;
  /** As its makers write it, for the README's list. Rules that stand for no one library have none. */
  title?: string;
  /** The id of its language family. */
  family: string;
  /** It is at work where any file imports one of these, or a module below one. Left out, it always is. */
  packages?: readonly string[];
  /** The installed declarations of those packages are not read: they are large, and add little to the summary. */
  skipsDeclarations?: boolean;
  /** By a pattern for the callee. One that ends in `()` is tried on every call of a variable, which is slower. */
  calls?: Record<string, (call: Call, wire: Wire) => void>;
  /** By a pattern for a decorator, annotation or attribute, with or without arguments. */
  annotations?: Record<string, (annotation: Call, annotated: Value, wire: Wire) => void>;
  /** By a pattern for a member that is read. */
  reads?: Record<string, (read: Value, wire: Wire) => void>;
  /** By a pattern for a supertype, however distant. */
  subclasses?: Record<string, (type: Value, wire: Wire) => void>;
  /** For what a file's place or its top-level names say. It runs for every file, so it should look at the path first. */
  file?(module: Value, wire: Wire): void;
  /** What outside values stand for, by a pattern for the value: `react.memo()` is its argument. */
  gives?: Record<string, (value: Value) => Value | string | undefined>;
  summary?: Summary;
  migrations?: Migrations;
}

/** All that an expression may be. Asking for what it is not gives nothing, so rules need no checks. */
export interface Value {
  /** Whether it was written at all, though nothing may be known of it. */
  readonly exists: boolean;
  /** Each thing that it may be, alone. */
  readonly each: Value[];
  /** The strings that it may be. A part that is not known is a `HOLE`. */
  readonly texts: string[];
  /** The first of those. */
  readonly text: string | undefined;
  /** The same, for a part such as a base URL: whoever supplied it, the finding does not move there. */
  readonly baseText: string | undefined;
  /** The strings that it may be whoever calls the function, so that no caller is asked. */
  readonly ownTexts: string[];
  /** Where it is written as a parameter: that one's name. Asking follows nothing. */
  readonly parameterName: string | undefined;
  readonly flag: boolean | undefined;
  /** It is a record or an object that is written right there. Asking follows nothing. */
  readonly isRecordInPlace: boolean;
  readonly awaited: Value;
  /** What constructing it gives. */
  readonly instance: Value;
  readonly isList: boolean;
  /** What a list holds. Anything that is no list is its own one item. */
  readonly items: Value[];
  /** The keys of a record, or the names of the own and inherited members of a class, an object or a module. */
  readonly keys: string[];
  /** An entry of a record, a position of a tuple, or a member. */
  get(key: string | number): Value;
  /** The same, but nothing for a member that only an outside base may have. */
  own(key: string): Value;
  /** A member as its definition, which for a variable is not what it holds. */
  member(name: string): Value;
  /** Texts that are the same wherever this very object is reached from, to use as keys. */
  readonly identities: string[];

  /** The access paths of the outside things that it may be. */
  readonly paths: string[];
  is(pattern: string): boolean;
  /** The calls whose result it is, where the callee fits. A project's class counts as its outside bases. */
  madeBy(pattern?: string): Call[];
  /** What it is a member of, or the receiver of the call that made it. */
  readonly owner: Value;

  /** The project's functions, classes and variables that it is, or whose instance it is. */
  readonly definitions: Value[];
  /** The same, looking through wrappers: `cached(view)` gives `view`. */
  readonly unwrapped: Value[];
  /** Of a definition: its name. Of an outside member: its last name. */
  readonly name: string;
  readonly kind: "function" | "class" | "variable" | "module" | "other" | undefined;
  /** The id of its symbol. */
  readonly id: string | undefined;
  readonly file: string;
  /** The class, function or module that declares it. */
  readonly parent: Value;
  /** What a class or module declares itself. A variable is given as the definition, not as what it holds. */
  readonly members: Value[];
  /** A class and its ancestors in the project. */
  readonly lineage: Value[];
  /** The outside types that those extend. */
  readonly bases: Value;
  /** The modules whose names a module takes all of. */
  readonly starred: Value[];
  /** The classes that a class gives its supertypes as type arguments, in order. */
  readonly baseArguments: Value[];
  /** The calls of these names in its own code. Without names, all that stand directly in its body. */
  callsInside(...names: string[]): Call[];
  /** Of a module or function: the string that it opens with, such as `use server`. */
  readonly directive: string | undefined;
  readonly isTest: boolean;
  /** Of a module: it has code that runs only when it is the program itself. */
  readonly isScript: boolean;
  readonly parameters: Value[];
  /** What a variable holds, a parameter's default, or what a function returns. */
  readonly held: Value;
  /** The classes that its declared type names, type arguments included. */
  readonly type: Value;
  /** Those on the alias that its declared type names count too. */
  annotations(pattern?: string): Call[];
  extends(pattern: string): boolean;
}

export interface Call {
  /** The callee's last name, whatever it was imported as. */
  readonly name: string;
  /** The same, as this file writes it. */
  readonly spelledName: string;
  /** The member that it is called on, as written: `boat` in `client.boat.find()`. Empty for any other receiver. */
  readonly spelledMember: string;
  readonly callee: Value;
  readonly receiver: Value;
  readonly result: Value;
  /** The positional arguments. */
  readonly args: Value[];
  /** The names of the others. */
  readonly keywords: string[];
  /** What is spread among them. */
  readonly spreads: Value[];
  /** The first of these positions and names that is given. */
  arg(...places: (number | string)[]): Value;
  /** The call that was handed the block or function which holds this one, or the JSX element around it. */
  readonly enclosing: Call | undefined;
  /** The call of its result: the second of `f(a)(b)`. */
  readonly appliedTo: Call | undefined;
  /** The call that it is written as an argument of. */
  readonly receivedBy: Call | undefined;
  /** The calls that are written in its arguments, without those in theirs. */
  readonly nested: Call[];
  /** The JSX elements directly inside it. */
  readonly inside: Call[];
  /** The calls that are made on its result in the same expression, in order. */
  readonly chained: Call[];
  /** The classes that its type arguments name. */
  readonly typeArguments: Value[];
  /** Any value of its first type argument. */
  readonly declaredResult: Value;
  /** The symbol whose code holds it. */
  readonly caller: Value;
}

/** What routes belong to: a router, a class, a module, a function, a call with a block, or a name of the rule's own. */
export type Scope = Value | Call | string;
/** Where a finding stands. Left out, it is where the rule matched, or the call of the helper that supplied its text. */
export type At = Value | Call;

export interface Route {
  kind?: "route" | "page";
  /** Left out or empty, the source does not say. */
  methods?: readonly string[];
  /** Appended to the prefixes as it is. A parameter is `{name}`, or `{name*}` where it takes the rest: see `paths.ts`. */
  path: string;
  /** A route with no handler in the project is not listed, though its name is known. */
  handler: Value;
  scope?: Scope;
  /** Middleware, guards and dependencies. */
  through?: readonly Value[];
  name?: string;
  ignoresCase?: boolean;
  /** For a receiver that is only a `<parameter>`: the route is real only if its function is mounted. */
  ifMounted?: boolean;
  at?: At;
}

export interface Mount {
  child: Scope;
  parent?: Scope;
  prefix?: string;
  /** Stands before the names of the child's routes, separator included. */
  namespace?: string;
  through?: readonly Value[];
  /** It counts only where nothing else mounts the child. */
  fallback?: boolean;
}

/** A field's name as a keyword or in a string. A `definition` makes a field of that name for one query. */
export interface FieldName {
  name: string;
  kind: "keyword" | "string" | "definition";
  /** The string, or the call that has the `keyword`. */
  at: At;
  keyword?: string;
  /** How far into the keyword or string the name starts. */
  offset?: number;
  /** Left out, it is the symbol where the rule matched. */
  from?: Value;
  /** It may name something other than a field. */
  mayBeMissing?: boolean;
}

/** What a rule can say. */
export interface Wire extends Finder {
  /** The file that the rule runs on. */
  readonly file: string;
  /** The project's classes that the value is an instance of, by all that the resolver knows. */
  classesOf(value: Value): Value[];
  /** The same for what it holds, where it is a container of a summary. */
  rowsIn(value: Value): Value[];
  /** A use of these fields. Without any, the types have no such field; without types, it is not known whose it is. */
  field(name: FieldName, types: readonly Value[], fields?: readonly Value[]): void;
  route(route: Route): void;
  mount(mount: Mount): void;
  /** Code that runs for the routes of a scope: those below `prefix`, and if `ordered` only those added later. */
  guard(scope: Scope, through: readonly Value[], options?: { prefix?: string; ordered?: boolean }): void;
  /** Requests a URL, which may have a host, a query and holes. Only the method `VISIT` reaches pages. */
  request(method: string | undefined, url: string, at?: At): void;
  /** Only looks like a request. It counts where a route fits, and no rule knows better what the call does. */
  seemsToRequest(method: string, url: string): void;
  /** `value` is what a `placeholder` for the key stands for. */
  provide(channel: Channel, key: string, target: Value | undefined, value?: string): void;
  /** Runs, or only names, whatever provides the key. */
  consume(channel: Channel, key: string, kind?: "calls" | "references", at?: At): void;
  /** The same for a key that may well have no provider, and then counts for nothing. */
  seemsToConsume(channel: Channel, key: string, at?: At): void;
  /** A key that the rule has looked up itself. It is noted even where the target is not there. */
  name(channel: Channel, key: string, target: Value, at?: At): void;
  /** Something other than a route that the framework starts. */
  entry(kind: Exclude<EntryKind, "route" | "page">, handler: Value, name?: string): void;
  /** An edge whose two ends the rule knows. */
  link(channel: Channel, to: Value, options?: LinkOptions): void;
}

export interface LinkOptions {
  /** Left out, it starts where the rule matched. */
  from?: Value;
  kind?: "calls" | "references";
  /** The framework may run it, and the source does not show that it does. */
  isDoubtful?: boolean;
}

/** What a rule can look up. */
export interface Finder {
  /** What importing the specifier from this file gives. */
  module(specifier: string): Value;
  /** The project's source files with this name, as modules. */
  modulesNamed(fileName: string): Value[];
  /** The paths and texts of the manifests with this name, such as `package.json`. */
  manifestsNamed(fileName: string): [path: string, text: string][];
  /** In any letter case. */
  classesNamed(name: string): Value[];
  /** The classes that spell this name as a supertype. */
  classesExtending(name: string): Value[];
  /** The calls that pass this very name for the keyword: `related_name="boats"`. */
  callsWith(keyword: string, text: string): Call[];
  /** The calls with arguments that spell this name. None where that is very common. */
  callsNamed(name: string): Call[];
  /** The calls that pass this very text, where it is a file's name or the call's own name says that it renders. */
  callsNaming(text: string): Call[];
  /** The variables of classes that hold this very name of a file. */
  variablesHolding(text: string): Value[];
  /** None where the name is very common. */
  methodsNamed(name: string): Value[];
  /** The assignments to a member of this name from outside its class. Those of constants are not kept. */
  storesInto(name: string): [owner: Value, value: Value][];
}
