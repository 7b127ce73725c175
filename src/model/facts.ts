/**
 * What one file says, with its own names already bound. Facts are plain JSON and depend on no other file.
 * Declarations and sites refer to each other by their index in the file's lists.
 */
import type { Channel } from "./channels";
import type { SymbolKind } from "./graph";

/** How a value is computed. */
export type Expr =
  /** Could be anything. */
  | { op: "unknown" }
  /** Certainly not defined in the project: a number, a string, a comparison's result. */
  | ({ op: "external" } & Constant)
  /**
   * Any of these. With none, it is the language's null. The rules of frameworks read `constant` in its place. A
   * function among them that is `partlyApplied` has some of its arguments already.
   */
  | { op: "union"; of: Expr[]; constant?: Expr; slice?: Slice; partlyApplied?: true }
  /** A declaration of this file. */
  | ({ op: "ref"; to: number } & Reassigned)
  /**
   * A name that the file's own scopes do not bind: from a star import or the prelude. With `from`, the declaration that
   * uses it, it is first looked for in each declaration from there outward: among a type's own and inherited members
   * (which makes it a member of the receiver), a namespace's members, those of its `package`, and what it `opens`.
   */
  | { op: "global"; name: string; from?: number }
  | { op: "module"; specifier: string }
  /**
   * `otherwise` is the method that an implicit call or a read tries when the receiver has none called `name`. `fallback` is what
   * a bare name means when the receiver that it may belong to has no such member. `isMethod` rules out a field of the name.
   * A `loose` one is a template's: it may be an entry of a map too, and a method is called by being named.
   */
  | ({
      op: "member";
      of: Expr;
      name: string;
      otherwise?: string;
      fallback?: Expr;
      isMethod?: true;
      loose?: true;
    } & Reassigned)
  /**
   * Every member whose name starts so, as in `getattr(self, "visit_" + kind)`. Where nothing is known of the name, it is
   * the methods that are `uncalled` by name.
   */
  | { op: "membersStartingWith"; of: Expr; prefix: string; suffix?: string; uncalled?: true }
  /** What a site of this file returns. With `isObject`, only what a class or a function that `returnsObject` gives. */
  | { op: "result"; site: number; isObject?: true }
  /** The receiver inside a member of this class or object. In a static member it is the `classOf` this. */
  | { op: "self"; class: number }
  | { op: "super"; class: number }
  | { op: "classOf"; of: Expr }
  /** What iterating yields. */
  | { op: "element"; of: Expr }
  | ({ op: "index"; of: Expr; key?: string | number } & Reassigned)
  /** An object of the project's that has the method `via` gives what that returns. */
  | { op: "awaited"; of: Expr; via?: string }
  /**
   * An instance of a generic library class that holds these items. With `added` it is no value of its own, only what
   * was put into a container: `xs.append(f)` stores one in `xs`.
   */
  | { op: "collection"; class: string; items: CollectionItem[]; added?: true }
  /** Any value of the type: a cast, or a literal whose `constant` the rules of frameworks read. */
  | { op: "typed"; type: TypeExpr; constant?: Expr }
  /** The value, known here to have the type: after `isinstance` or `instanceof`. */
  | { op: "narrowed"; of: Expr; type: TypeExpr };

/** Of a place that holds several values in its life. */
export interface Reassigned {
  /** What it holds at this use, where the order of the code shows that. */
  now?: Expr;
}

/** Of a union that is a slice. Where the sliced value is a sequence, its items move to other positions. */
export interface Slice {
  /** Left out, it is the union's own parts. */
  of?: Expr;
  /** Left out, the new positions are not known. */
  start?: number;
  end?: number;
}

/** What is known of an external value. Finding call targets reads none of it; the rules of frameworks do. */
export interface Constant {
  text?: string;
  /** Of a text that could name a field. */
  at?: Pick<Site, "line" | "column">;
  /** A string with holes, which the expressions fill. */
  parts?: (string | Expr)[];
  flag?: boolean;
  /** A list or record of constants. */
  items?: { key?: string | number; value: Expr }[];
  /** It describes a call without being its result, as a JSX element does. */
  site?: number;
}

export interface CollectionItem {
  /** Which of the class's type parameters the item fills: a map's keys are 0 and its values 1. */
  slot: number;
  value: Expr;
  /** The constant key or tuple position that holds it. */
  key?: string | number;
}

export type TypeExpr =
  /** Says nothing, so the resolver looks at what flows in instead. */
  | { is: "any" }
  /** A primitive, a literal, or another type that is certainly not the project's. Its name tells overloads apart. */
  | { is: "external"; name?: string }
  /** A class, interface, alias or type parameter. `name` is built from `ref`, `global`, `module` and `member`. */
  | { is: "named"; name: Expr; args?: TypeExpr[] }
  /** Unions and intersections alike. With no parts, it is the type of null. */
  | { is: "union"; of: TypeExpr[] }
  | { is: "tuple"; of: TypeExpr[] }
  /** A block of a type with a `receiver` uses the members of that without a prefix. */
  | { is: "function"; parameters: TypeExpr[]; returns: TypeExpr; receiver?: TypeExpr }
  /** The class itself rather than an instance: `type[X]`, `new () => X`. */
  | { is: "class"; of: TypeExpr }
  /** The receiver's own type: `Self`, `this`. */
  | { is: "self"; class: number }
  /** The type of a value, for everything else: `typeof x`, `ReturnType<typeof f>`, `T["key"]`. */
  | { is: "typeOf"; of: Expr };

export type DeclarationKind =
  /** The file itself, always at index 0. */
  | "module"
  | "namespace"
  | "class"
  /** A type with members and no value. Anonymous for an object type. */
  | "interface"
  /** One object with members of its own: an object literal. */
  | "object"
  /**
   * Members and supertypes for the type that its `type` names: an `impl` block, a method declared outside its class.
   * Inside it, `self` is that type. Its `typeParameters` stand in the order of that type's.
   */
  | "extension"
  | "function"
  | "variable"
  | "parameter"
  /** A name for something of another module, value or type. */
  | "import"
  | "typeAlias"
  | "typeParameter";

export interface Declaration {
  kind: DeclarationKind;
  /** Empty when anonymous. The named children of a module, a namespace or a type are its members. */
  name: string;
  /** -1 for the module. Always lower than the declaration's own index. */
  parent: number;
  /** Present when the declaration is shown in the graph. */
  symbol?: SymbolFacts;
  /** Present when it is a field: a member that the graph knows, and that is part of the symbol around it. */
  member?: FieldFacts;
  /** Not a member of its parent, though it has a name: a block's local, an overload's signature. */
  local?: true;

  /** Of a module or namespace: its members belong to the project-wide package of this dotted name. "" is the root. */
  package?: string;
  /** Of a module: it has code that runs only when it is the program itself. */
  isScript?: true;
  /** Left out of the `package` around it. Its own file, and files that import this one, still see it. */
  fileOnly?: true;
  /** Modules, namespaces and types whose members need no prefix inside it. The first that has a name gives it. */
  opens?: Expr[];
  /** Of a module: every file in its `package` opens these too. They are `module` expressions. */
  sharedOpens?: Expr[];
  /** Of an extension: where the type has a member of the same name from elsewhere, a call means that one. */
  outranked?: true;
  /** Of a type that may be declared in several places: the full name that its parts share. */
  partOf?: string;

  /** A variable's or parameter's annotation, a function's return type, an alias's target, a type parameter's bound. */
  type?: TypeExpr;
  /** What a variable or import is assigned, a parameter's default, what a function returns. */
  values?: Expr[];

  /** Of a function, without the receiver even where the language spells it out. */
  parameters?: number[];
  /** Of a method. Left out, it takes an instance as its receiver. */
  receiver?: "class" | "none";
  /** Of a function: a value whose members need no prefix inside it. `given` leaves that to the type of its place. */
  implicitReceiver?: Expr | "given";
  /** A method that a constant receiver runs, where another of its signature is for the others. */
  forConstant?: true;
  /** Of a variable or a function: what it points to, or returns, is a constant. */
  toConstant?: true;
  /** Of a function, where a pointer has the type of what it points to: its result is no pointer. */
  returnsObject?: true;
  /** A method that only a call through its interface runs. */
  viaInterface?: true;
  /** A function that runs when its name is read or assigned. */
  accessor?: "get" | "set" | "delete";
  /** Of a getter whose result is kept, so that most reads do not run it. */
  cached?: true;
  /** A function whose body runs only when its result is awaited. */
  isCoroutine?: true;
  /** A method that does nothing but raise an error. */
  refuses?: true;
  /** A function with no body to run: abstract, in an interface, or a stub. */
  abstract?: true;
  /** A function or variable that is only announced here. Wherever its definition is found too, that takes its place. */
  prototype?: true;
  /** A method that a call always runs itself, whatever subtypes declare. */
  final?: true;
  /** Of a method: true where it is marked as an override, and false where it cannot be one. */
  overriding?: boolean;
  /** What a call of it calls on its caller's behalf: the calls in a macro, or the function behind a second name. */
  expandsTo?: Expr[];
  /** Of a method that answers for missing members: the variable whose members it hands out, as a proxy does. */
  forwardsTo?: Expr;
  /** Of a second name that a macro may have written: it counts only where its package has this member too. */
  onlyWith?: string;
  /** Local function declarations whose signatures callers see instead of this one's. */
  overloads?: number[];
  /** Of a decorated function or class: the site that applies its outermost decorator. */
  decorated?: number;
  /** Its decorators, annotations or attributes, from the top down: each a name, or the `result` of a site with arguments. */
  annotations?: Expr[];
  /** Of an anonymous function or object that is written as an argument: the site that receives it. */
  passedTo?: number;
  /** Of a module or function: a directive that it opens with and a framework acts on. */
  directive?: string;
  /** Of an object's member: a spread that follows it may replace it. */
  replaceable?: true;
  /** Of a function that is no symbol: its last line. */
  endLine?: number;
  /**
   * Of a function or object: the type its position declares for it, which gives its parameters their types. Of a type
   * parameter: the earlier one that is its default.
   */
  expected?: TypeExpr;
  /** Of a function or object: where it is put. Only the search for usages asks. */
  slot?: Slot;

  /** Of a parameter that gathers the remaining positional or named arguments. */
  rest?: "positional" | "named";
  /** Of a parameter that callers may leave out. */
  optional?: true;
  /** Of a parameter that cannot be passed by position. */
  namedOnly?: true;
  /** Of a parameter that cannot be passed by name. */
  positionOnly?: true;
  /** Of a parameter that only a value with no name is passed for, so that it may be taken apart. */
  takesTemporary?: true;
  /** Of a parameter that takes the block after a call, which is no argument. */
  takesBlock?: true;
  /** Of a generated constructor's parameter that is known to stand for a plain field. */
  ofField?: "required" | "optional";

  /** Of a variable that the class's methods assign through their receiver. */
  field?: true;

  /** Of a class, interface or object, in declared order. */
  supertypes?: TypeExpr[];
  /** Of a class, interface or alias, in order. Each names a `typeParameter`. */
  typeParameters?: Expr[];
  /** Of a class that is only mixed into others. They get none of its own methods, and may be chosen as the program runs. */
  isMixin?: true;
  /** Of a type that any class with its methods satisfies, declared or not. */
  structural?: true;
  /** Of a structural type that asks for a call method, so that any function may be of it. */
  isCallable?: true;
  /** Of a type whose base outside the project gives it no names of its own: an enum. */
  isClosed?: true;
}

export interface FieldFacts extends Pick<
  SymbolFacts,
  "qualifiedName" | "line" | "column" | "endLine" | "signature" | "doc"
> {
  /** The symbol that it is written in. */
  within: number;
  /** An earlier declaration is the same field. */
  repeats?: true;
}

/** A place that wants a value of some type. */
export type Slot =
  | { holds: Expr }
  | { site: number; argument: number }
  | { within: Slot; member: string }
  | { within: Slot; step: "element" | "result" | "awaited" };

/** Names that stand for members of what a slot wants: the keys of a literal, or the attributes of an element. */
export interface WrittenRecord extends Pick<Site, "owner" | "definition" | "line" | "column"> {
  kind: "write" | "keyword" | "string";
  slot: Slot;
  keys: { name: string; line: number; column: number }[];
  /** A name that is no member is no error. */
  isLoose?: boolean;
}

export interface SymbolFacts {
  kind: SymbolKind;
  /** The dotted name within the file, made unique by a `#` suffix where needed. Empty for the module. */
  qualifiedName: string;
  /** A better name, where that leaves out keys on the way to it: `links.yard.href` for `links.href#2`. */
  path?: string;
  /** The line of the name. */
  line: number;
  /** Of the name, from 0, in UTF-16 code units. */
  column: number;
  /** The first line, decorators and overloads included. */
  startLine: number;
  endLine: number;
  signature?: string;
  doc?: string;
  complexity?: number;
  isTest?: true;
  /** Of its own code, without nested symbols, comments and layout. */
  hash: string;
}

export interface Argument {
  value: Expr;
  /** For an argument passed by name. */
  name?: string;
  /** Of that name. */
  at?: Pick<Site, "line" | "column">;
  /** `*xs`, `**options`, `...xs`: the positions after it are not known. */
  spread?: true;
  /** A block after the brackets, which goes to the last parameter. */
  trailing?: true;
  /** Whether it is a value with no name, where the source says. */
  isTemporary?: boolean;
}

/**
 * - `call` and `construct` are written in the source, and count in the share of resolved calls.
 * - `implicit` is a call that syntax makes if the receiver has such a method: `with`, `for`, an operator.
 * - `read` and `write` use a name or member without calling it. They run accessors and make `references` edges.
 * - `annotation` holds the arguments of an annotation that runs no code. It makes no edge.
 */
export type SiteKind = "call" | "construct" | "implicit" | "read" | "write" | "annotation";

export interface Site {
  kind: SiteKind;
  /** The innermost declaration whose code holds the site. */
  owner: number;
  /** The symbol inside the owner whose decorator, default, annotation or initial value the site is written in. */
  definition?: number;
  callee: Expr;
  args?: Argument[];
  typeArgs?: TypeExpr[];
  /** Of an element that is written inside another, as in JSX: the site of that one. */
  passedTo?: number;
  /** What it returns if the callee turns out to be external. It tells overloads apart. */
  externalResult?: TypeExpr;
  /** Of an implicit call: it runs only a function that the types of its arguments are known to fit. */
  mustFit?: true;
  /** Of a call whose result is awaited on the spot, in a language with coroutines. */
  isAwaited?: true;
  /** Of a write that takes the member away. */
  deletes?: true;
  /** Whether its receiver is a constant, where the source says. */
  onConstant?: boolean;
  /** Where types are seldom written: what its receiver is called, as words in lower case that `_` joins. May be empty. */
  receiverName?: string;
  /** The callee as it is spelled: the last name before the arguments. */
  name?: string;
  line: number;
  column: number;
  /** A template engine runs it, so its edges are on that channel. */
  inTemplate?: true;
}

/** A key that a file spells in its own syntax, as a template does the name of another. What it `tries` need not exist. */
export interface KeyFacts extends Pick<Site, "owner" | "line" | "column"> {
  role: "provides" | "calls" | "references" | "tries";
  channel: Channel;
  key: string;
}

/** An assignment to a member of something other than the receiver: `app.handler = f`. */
export interface Store {
  of: Expr;
  name: string;
  value: Expr;
  /** Where the source spells it so. */
  at?: Pick<Site, "owner" | "line" | "column">;
}

export interface ImportFacts {
  specifier: string;
  /** What is taken from the module. Left out for the module as a whole; `*` for all its names. */
  name?: string;
  /** The local name, where it differs. */
  alias?: string;
  owner: number;
  line: number;
  column: number;
  typeOnly?: true;
  /** Runs later than the module's own code: inside a function, or a dynamic import. */
  deferred?: true;
}

export interface FileFacts {
  declarations: Declaration[];
  sites: Site[];
  stores: Store[];
  imports: ImportFacts[];
  keys?: KeyFacts[];
  /** Where the file's ending does not tell: its script is in a language that checks types. */
  isTyped?: true;
  records?: WrittenRecord[];
  /** Modules whose public names are all visible here: `from m import *`. */
  starImports?: Expr[];
  /** Modules whose public names this one passes on: `export * from "m"`, and Python's star imports too. */
  starExports?: Expr[];
  /** The names that a star takes, where the module lists them: `__all__`. */
  publicNames?: string[];
  /** What other modules see, as pairs of name and value. Left out, they see every top-level declaration. */
  exports?: [string, Expr][];
  /** What importing gives in place of a module object: `module.exports = f`. */
  moduleValue?: Expr;
  /** Of a tool's configuration: pairs of a specifier and the path that it stands for in the files below. */
  moduleAliases?: [string, string][];
  /** Its strings that could be names, and the stray words of a partial file, as `packSpelling` gives them. */
  spellings?: number[];
  /** The first line that could not be parsed or was nested too deeply. The rest of the file is still there. */
  errorLine?: number;
}
