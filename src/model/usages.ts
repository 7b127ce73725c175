/** Where members are used. Unlike a `references` edge, which a symbol has once, a usage is kept for every place. */
import type { Evidence } from "./graph";

/**
 * A `keyword` is an argument's name or a component's attribute, and a key of a record written in place is a `write`.
 * A `definition` declares the member once more: in another branch of its type, or in a type that implements it.
 */
export const USAGE_KINDS = ["call", "read", "write", "keyword", "string", "definition"] as const;
export type UsageKind = (typeof USAGE_KINDS)[number];
/** An answer also has the places that imports and edges stand for. */
export const PLACE_KINDS = [...USAGE_KINDS, "import", "template"] as const;

interface MemberPlace {
  kind: UsageKind;
  /** The symbol whose code holds it. */
  from: string;
  line: number;
  column: number;
}

export interface Usage extends MemberPlace {
  to: string;
  evidence: Evidence;
}

/** A use of a member that none of the receiver's types has, though all are known. Review asks whether they had it before. */
export interface Miss extends MemberPlace {
  name: string;
  /** The symbols that are those types and their ancestors, or that hold them. Empty for a name that is only made here. */
  owners: string[];
  doubt?: MissDoubt;
  /** A framework stores or checks the type's fields, so an assignment makes none. */
  isModel?: true;
}

/**
 * - `open`: the type also has the members of an outside one.
 * - `unchecked`: nothing refuses a name too many here.
 * - `unsettled`: the receiver may be something else too.
 */
export type MissDoubt = "open" | "unchecked" | "unsettled";

export interface MemberUses {
  usages: Usage[];
  misses: Miss[];
}
