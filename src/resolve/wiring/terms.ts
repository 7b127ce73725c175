import type { Expr, Site } from "../../model/facts";
import type { Binding } from "../flow/generics";
import type { Value } from "../flow/values";
import type { Entity, Unit } from "../program/unit";

/** Where an expression is read. */
export interface Context {
  unit: Unit;
  /** The calls that reading has entered, innermost first. */
  frame?: Frame;
  /** How many assumed callers out from the rule's own site it is. */
  level: number;
}

export interface Frame {
  /** Of the function that was entered. */
  binding: Binding;
  caller: Context;
  receiver?: Term;
  outer?: Frame;
}

/** A call, with what is needed to read its arguments. */
export interface Invocation {
  site: Site;
  context: Context;
}

/** One thing that an expression may be, as far as the rules of frameworks care. `made` is the call that gave it. */
export type Term = { made?: Invocation } & (
  | { is: "text"; text: string; level: number; at?: { unit: Unit; line: number; column: number } }
  | { is: "flag"; flag: boolean }
  | {
      is: "table";
      items: { key?: string | number; value: Expr }[];
      context: Context;
      isRecord: boolean;
      isPromise?: boolean;
    }
  /** `owner` is what it was taken from. `given` is the function that gets it from outside, as `parameter`. */
  | { is: "outside"; path: string; owner?: Term; given?: Entity; parameter?: string }
  | { is: "module"; module: Value; specifier?: string }
  | { is: "definition"; entity: Entity; frame?: Frame; owner?: Term }
  | { is: "instance"; entity: Entity }
  /** Nothing is known of it but the call. */
  | { is: "result" }
);

/** The start of the access path of a parameter that has no type and no caller. */
export const PARAMETER_PATH = "<parameter>";

export function contextOf({ unit }: Entity, frame?: Frame, level = 0): Context {
  return { unit, frame, level };
}
