import type { Expr } from "../../model/facts";
import type { Flow } from "../flow/flow";
import { Kind } from "../flow/values";
import { type Call, Entity } from "../program/unit";

/** Whether a method is called on a constant, by the declaration of the field or function that its receiver comes from. */
export function isOnConstant(call: Call, flow: Flow): boolean | undefined {
  const { callee, onConstant } = call.site;
  if (onConstant !== undefined || callee.op !== "member") return onConstant;
  const source = callee.of.op === "awaited" ? callee.of.of : callee.of;
  // A field that is not followed is as constant as its object.
  if (source === callee.of && source.op !== "result") return undefined;
  const declared = declarationsOf(source, call, flow);
  for (const each of declared) flow.program.readShape(each);
  // The standard library hands out what it is given.
  if (declared.some(({ unit }) => unit.isLibrary)) return undefined;
  const answers = new Set(declared.map(({ declaration }) => declaration.toConstant === true));
  return answers.size === 1 ? answers.has(true) : undefined;
}

function declarationsOf(source: Expr, { unit, site }: Call, flow: Flow): Entity[] {
  const { evaluator, lookup, freeNames } = flow;
  if (source.op === "global")
    return freeNames.find(source.name, unit.entities[site.owner]!).referents.filter((each) => each instanceof Entity);
  if (source.op === "member")
    return evaluator
      .valuesOf(source.of, unit)
      .flatMap(({ kind, entity }) => (kind === Kind.Instance ? lookup.find(entity!, source.name).declared : []));
  if (source.op !== "result") return [];
  const inner = unit.site(source.site);
  return evaluator.valuesOf(inner.callee, unit, inner).flatMap(({ entity }) => entity ?? []);
}
