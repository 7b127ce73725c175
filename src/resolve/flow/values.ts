import type { LanguageFamily } from "../../languages/language";
import { MAX_ARGUMENT_STEPS, MAX_TYPE_NESTING } from "../limits";
import type { Entity } from "../program/unit";

export const enum Kind {
  Unknown,
  External,
  Module,
  Namespace,
  Class,
  Instance,
  /** The receiver, with lookup starting after the class `entity`. */
  Super,
  /** A function; `inner` is what it was taken from, if it is a method. */
  Function,
  /** Part of a function type: `inner` is its parameter number `slot`, or its result. */
  Signature,
  /** The class of `inner`, which is not known yet: `type[T]`. */
  ClassOf,
  TypeVariable,
  /** Whatever callers pass for the parameter `entity`; with `inner`, that after one more `step`. */
  Argument,
}

export const enum Mode {
  /** This very class. */
  Exact,
  /** It or any subclass. */
  Open,
  /** As `Open`, and it stands for the receiver of the running method. */
  Self,
  /** No value of its own: only what was put into a container. */
  Added,
}

/** The slot of a value whose type arguments nothing tells: they are unknown. */
export const BARE = -1;
/** The slot of a value whose type arguments are told by the values beside it, if at all. */
export const HOLLOW = -2;
export const RESULT = -3;
/** The slot of an external value that a declared type or a constructor shows to be of an outside class. */
export const TYPED = -4;
/** The slot of an external value that holds nothing of the project's, and nor does what it returns: a string, a date. */
export const PLAIN = -5;
/** The slot of what a block of a function type runs on. */
export const RECEIVER = -6;
/** The slot of a function that has some of its arguments already. */
export const PARTLY_APPLIED = -7;
/** The slot of a method that a computed name may mean, where nothing is known of that name. */
export const ANY_NAME = -8;

export const CALL_STEP = "()";
export const ELEMENT_STEP = "*";
export const AWAIT_STEP = "await";
/** Followed by a member's name, or by a constant key as JSON. */
export const MEMBER_STEP = ".";
/** The same for a member that is called, where a field may have its name. */
export const METHOD_STEP = ":";
export const INDEX_STEP = "[";
/** Stands before what a computed name starts with, and again before what it ends with. */
export const AFFIX_STEP = "~";

export interface ModuleFiles {
  family: LanguageFamily;
  files: string[];
  folder?: string;
  /** Of a package, which has no files of its own: its name, and whether it is the one that tests see. */
  package?: string;
  isTest?: boolean;
}

/**
 * One thing that an expression may be. Values are interned, so they compare by identity. A generic instance is spread
 * over several, each with one type argument: `dict[str, A | B]` is a hollow dict, a dict with `str` in slot 0, one with
 * `A` in slot 1 and one with `B`. That keeps every set flat, so that evaluation only ever adds to it.
 */
export class Value {
  /** How many values it wraps. */
  readonly depth: number;
  /** Whether a call or a receiver can make it more specific. */
  readonly isTemplate: boolean;
  /** The next in its entity's list of plain values. */
  sibling: Value | undefined;
  /** Most values have one derived from them at most, and a map is several times a value's size. */
  private firstId: unknown;
  private first: Value | undefined;
  private later: Map<unknown, Value> | undefined;

  constructor(
    readonly kind: Kind,
    readonly entity: Entity | undefined = undefined,
    readonly mode: Mode = Mode.Exact,
    readonly slot: number = BARE,
    /** The constant key or position that holds `inner`, an argument's step, or the name of an external type. */
    readonly key: string | number | undefined = undefined,
    readonly inner: Value | undefined = undefined,
    readonly module: ModuleFiles | undefined = undefined,
    /** The same without `inner`. */
    readonly shell: Value | undefined = undefined,
  ) {
    this.depth = inner ? inner.depth + 1 : 0;
    this.isTemplate =
      kind === Kind.TypeVariable || kind === Kind.Argument || mode === Mode.Self || inner?.isTemplate === true;
  }

  /** A shell that can wrap a value in the slot. */
  withSlot(slot: number, key?: string | number): Value {
    const id = key === undefined ? slot : `${slot} ${typeof key} ${key}`;
    return this.derived(id) ?? this.keep(id, new Value(this.kind, this.entity, this.mode, slot, key));
  }

  wrapping(inner: Value): Value {
    const { kind, entity, mode, slot, key } = this;
    if (kind !== Kind.Function && inner.depth >= MAX_TYPE_NESTING) inner = LIMITED;
    return this.derived(inner) ?? this.keep(inner, new Value(kind, entity, mode, slot, key, inner, undefined, this));
  }

  /** Of an argument: the same after one more step. */
  after(step: string): Value {
    if (this.depth >= MAX_ARGUMENT_STEPS) return LIMITED;
    return this.derived(step) ?? this.keep(step, new Value(Kind.Argument, this.entity, Mode.Exact, BARE, step, this));
  }

  private derived(id: unknown): Value | undefined {
    return id === this.firstId ? this.first : this.later?.get(id);
  }

  private keep(id: unknown, value: Value): Value {
    if (this.first) (this.later ??= new Map()).set(id, value);
    else [this.firstId, this.first] = [id, value];
    return value;
  }
}

export const UNKNOWN = new Value(Kind.Unknown);
/** Unknown, because it came out of a library, which can hand back the project's own objects. */
export const RETURNED = new Value(Kind.Unknown);
/** Unknown, because one of `limits.ts` cut the search short. */
export const LIMITED = new Value(Kind.Unknown);
export const EXTERNAL = new Value(Kind.External);
export const TYPED_EXTERNAL = new Value(Kind.External, undefined, Mode.Exact, TYPED);
export const PLAIN_EXTERNAL = new Value(Kind.External, undefined, Mode.Exact, PLAIN);

/** What calling, indexing or iterating an external value gives. */
export function outOf(external: Value): Value {
  return external.slot === PLAIN ? PLAIN_EXTERNAL : RETURNED;
}

export type Values = readonly Value[];
export const NO_VALUES: Values = [];

export function valueFor(entity: Entity, kind: Kind, mode = Mode.Exact): Value {
  for (let value = entity.interned; value; value = value.sibling)
    if (value.kind === kind && value.mode === mode) return value;
  const value = new Value(kind, entity, mode);
  value.sibling = entity.interned;
  return (entity.interned = value);
}

const SHORT_SET = 24;

/** Sets are short, so a list is quicker than a `Set`. */
export function add<T>(set: T[], item: T): void {
  if (!set.includes(item)) set.push(item);
}

export function addAll<T>(set: T[], items: readonly T[]): void {
  for (const item of items) add(set, item);
}

/** Quicker than `addAll` for the many values that a cell may hold, since it knows that those differ. */
export function addSet(set: Value[], values: Values): void {
  const last = set.length - 1;
  if (last < 0) for (const value of values) set.push(value);
  else if (last < SHORT_SET || values.length < SHORT_SET) addAll(set, values);
  else {
    const had = new Set(set);
    for (const value of values) if (!had.has(value)) set.push(value);
  }
}

/** What a library returned is more likely its own than any class of the project's. */
export function isUnseen(value: Value): boolean {
  return value.kind === Kind.Argument || (value.kind === Kind.Unknown && value !== RETURNED);
}

/** The same function, with a slot that says how it was come by. */
export function marked(value: Value, slot: typeof PARTLY_APPLIED | typeof ANY_NAME): Value {
  const shell = valueFor(value.entity!, Kind.Function).withSlot(slot);
  return value.inner ? shell.wrapping(value.inner) : shell;
}

/** Whether it is a library's object that makes accessors of the functions that it holds. */
export function isAccessorPair({ kind, entity }: Value): boolean {
  if (kind !== Kind.Instance || !entity!.unit.isLibrary) return false;
  return entity!.declaration.name === entity!.unit.family.traits.classes.accessor;
}

/** Whether it may be of a subclass of its class. */
export function isOpen({ mode }: Value): boolean {
  return mode === Mode.Open || mode === Mode.Self;
}
