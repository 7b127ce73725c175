/**
 * A symbol's id and a test's both read `file::name`, and a look-up with the wrong one finds nothing, silently. So the
 * compiler keeps them apart. Text from outside, or from a parser, may still stand for either.
 */

type Id<Kind> = string & { readonly kindOfId?: Kind };

/** `path::Dotted.name`, or the bare path for a file's module-level code. */
export type SymbolId = Id<"symbol">;

/** Its file, then the classes or groups around it and its own name, with `::` between them. */
export type TestId = Id<"test">;
