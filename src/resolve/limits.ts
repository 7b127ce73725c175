/** Every bound on inference. Each cuts the same way whatever was evaluated first, so an update equals a rebuild. */

/** An expression with more possible values than this is unknown: following them all is slow and tells nothing. */
export const MAX_VALUES = 160;

/** `list[dict[str, list[T]]]` is followed to T. Without a bound, `x = [x]` would never settle. */
export const MAX_TYPE_NESTING = 3;

/** A literal with more items than this is a table: its keys are forgotten, so that equal items become one value. */
export const MAX_KEYED_ITEMS = 24;

/** How much may be done to a parameter before its value is known: `p.a.b()` is three steps. */
export const MAX_ARGUMENT_STEPS = 5;

/** How many times an argument is followed back to the caller that supplied it. Each hop is less likely to be real. */
export const MAX_CALLER_HOPS = 4;

/** The same for attribute reads and callbacks to the library, which are many and seldom run project code. */
export const MAX_IMPLICIT_CALLER_HOPS = 1;

/** The same for the receiver of a member that is read or written, where nothing declares its type. */
export const MAX_MEMBER_CALLER_HOPS = 1;

/** How many callbacks, one inside another, a parameter's type is followed out of. */
export const MAX_CONTEXT_DEPTH = 5;

/** A function whose name is called in more places than this takes anything, so its callers are not asked. */
export const MAX_CALLS_OF_A_NAME = 120;

/** A constructor with more subclasses than this gets its arguments from calls of its own class alone. */
export const MAX_SUBCLASSES_ASKED = 24;

/** A member that is assigned from outside its class in more places than this may hold anything. */
export const MAX_STORES_OF_A_NAME = 40;

/** A name or a shape that more classes than this have is no ground for a guess. */
export const MAX_GUESSES = 4;

/** The classes of a method name that is declared more often than this are not even looked at. */
export const MAX_METHODS_OF_A_NAME = 16;

/**
 * When a receiver is known only by a base class and the method has more overrides than this, most never run at that
 * site. The call then goes to the declared method, and the overrides are guesses.
 */
export const MAX_POSSIBLE_OVERRIDES = 10;

/** Each override is there to be run, so where no more functions than this call the method, as of plugins, they run them all. */
export const MAX_DISPATCHERS = 2;

/** A call with more targets than this is unresolved. It is generous, since visitors really have that many. */
export const MAX_TARGETS = 100;

/** With more overrides than this, a member's value is taken from the base alone and counts as incomplete. */
export const MAX_OVERRIDES_FOLLOWED = 16;

/** An argument's functions are looked for this deep in its objects: `{ columns: [{ cell: { render } }] }` is three. */
export const MAX_HANDED_NESTING = 4;

/** Longer lines of inheritance are cut here. Only generated code has them. */
export const MAX_ANCESTORS = 64;

/** Subclasses beyond this many, nearest first, are not searched for overrides. */
export const MAX_DESCENDANTS = 2000;

/** How many imports and aliases one name may lead through. */
export const MAX_ALIASES = 100;

/** Deeper evaluation is queued instead of nested. It protects the stack and changes no result. */
export const MAX_EVALUATION_DEPTH = 150;

/** How many declarations and calls a rule's question may be followed through, in a row and in all. */
export const MAX_READING_DEPTH = 24;
export const MAX_READING_STEPS = 2000;
/** The same for telling whether a rule fits at all, which is asked far more often. */
export const MAX_CALLEE_STEPS = 300;

/** How many strings one concatenation may stand for. */
export const MAX_TEXTS = 64;

/** How long one of them may be: longer than any URL that a server takes. */
export const MAX_JOINED_LENGTH = 2000;

/** How many helpers may stand between a rule's site and the call that supplies its path. */
export const MAX_ASSUMED_CALLERS = 4;

/** How many calls of those helpers are tried for one site. */
export const MAX_RULE_RUNS = 1000;

/** How many loops around a rule's site are read row by row. */
export const MAX_LOOPS = 2;

/** How many wrappers a handler is looked for in: `cached(protected(view))` has two. */
export const MAX_WRAPPERS = 6;
