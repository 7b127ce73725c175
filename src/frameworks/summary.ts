/**
 * What a framework's functions hand back of the project's own objects, so that calls on those resolve with nothing
 * installed. Each entry is chosen by a pattern, as rules are. One that has nothing to say leaves the value unknown.
 */
import type { Call, Finder, Value } from "./framework";

export interface Summary {
  /** Generic outside classes that hold objects of the project, by a name that is unique in the language family. */
  containers?: Record<string, Container>;
  /** What a call returns, by a pattern for the callee. */
  results?: Record<string, (call: Call, find: Finder) => Outcome>;
  /** What an outside member or import is. */
  values?: Record<string, (value: Value, find: Finder) => Outcome>;
  /** What a class and its instances get from a base, by a pattern for that base. It adds to a variable of the class's own. */
  members?: Record<string, (type: Value, name: string, find: Finder) => Outcome>;
  /** The container that a generic outside type is, or "" for one that stands for its argument, as `Mapped[Boat]` does. */
  types?: Record<string, string>;
  /** What the framework gives a file for a name that nothing declares: a template's context, a registered component. */
  supplied?: {
    applies(name: string, path: string): boolean;
    give(name: string, module: Value, find: Finder): Outcome;
  };
  /** What a call wants for each of its arguments, by a pattern for the callee. Only the search for usages asks. */
  parameters?: Record<string, (call: Call, find: Finder) => Outcome[]>;
  /** The outside bases whose members are all known, by a pattern. */
  bases?: Record<string, KnownBase>;
}

export interface KnownBase {
  /** Whether it may give a subclass a member of this name. */
  has(name: string): boolean;
  /** A subclass's fields are those that it declares, whatever code assigns. */
  isModel?: boolean;
  /** Its constructor fails on a keyword that names no field. */
  refusesKeywords?: boolean;
  /** The field that a name is derived from: `harbour` for `harbour_id`. */
  fieldBehind?(name: string): string | undefined;
}

/** The names of its methods, with spaces between them, by what they return. Iterating and indexing it give an item. */
export interface Container {
  itself?: string;
  item?: string;
  awaitedItem?: string;
  /** Something to iterate. */
  items?: string;
  /** A tuple that starts with an item. */
  itemFirst?: string;
  /** Fields, and no methods, that hold the item. */
  itemField?: string;
}

/** A `Value` stands for itself, with all that flows into it. */
export type Outcome =
  | undefined
  | Value
  | Outcome[]
  /** What calling it gives: a class's instance, or a function's result. */
  | { resultOf: Outcome }
  /** What it holds, where it is a container of a summary. */
  | { itemOf: Outcome }
  /** Itself, or what it gives when it is awaited or iterated as a generator. */
  | { settled: Outcome }
  | { container: string; of: Outcome }
  /** For a value that may be an item or a container of them: it adds the container's methods and nothing else. */
  | { alsoHolding: string; of: Outcome }
  /** No value of its own: it adds the members of these objects to the value beside it. */
  | { alsoMembersOf: Outcome }
  /** What it is seen to hold under the key, where it is a map. */
  | { entryOf: Outcome; key: string }
  | { methodGiving: Outcome }
  /** Any value of the type that the call writes as this type argument. */
  | { typeArgument: number; to: Call }
  /** A function type. */
  | { takes: Outcome[]; gives?: Outcome }
  | { tuple: Outcome[] };

export function instanceOf(type: Outcome): Outcome {
  return { resultOf: type };
}

/** What a generic call's type argument says that it gives, or else this. */
export function declaredOr({ declaredResult }: Call, given: Outcome): Outcome {
  return declaredResult.exists ? declaredResult : given;
}

export function holding(container: string, of: Outcome): Outcome {
  return { container, of };
}

export function methodGiving(result: Outcome): Outcome {
  return { methodGiving: result };
}

export function typeArgument(to: Call, position = 0): Outcome {
  return { typeArgument: position, to };
}
