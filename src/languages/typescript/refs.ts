/**
 * Vue boxes a value in a ref, and takes it out again unasked in markup, stores and reactive objects. So a ref counts as
 * what it holds, and `.value` of something that has no such member is the thing itself.
 */
import { forEachExpr } from "../../model/expressions";
import type { Expr, FileFacts } from "../../model/facts";

const REF_MODULE = /^(?:vue|pinia|vue-demi|#imports|#app|nuxt|@vue(?:use)?)(?:\/|$)/;
const MAKES_REF = new Set(["ref", "shallowRef", "computed", "useState", "defineStore", "storeToRefs", "toRef"]);
/** Each step of `a.value.b.value` doubles the size of its facts. */
const MAX_VALUE_STEPS = 2;

export function usesRefs(path: string, { imports, sites }: FileFacts): boolean {
  return (
    path.endsWith(".vue") ||
    imports.some(({ specifier }) => REF_MODULE.test(specifier)) ||
    sites.some(({ kind, callee }) => kind === "call" && callee.op === "global" && MAKES_REF.has(callee.name))
  );
}

export function seeThroughRefs(facts: FileFacts): void {
  forEachExpr(facts, (expr) => {
    if (expr.op === "member" && expr.name === "value" && valueStepsIn(expr) <= MAX_VALUE_STEPS)
      expr.fallback ??= expr.of;
  });
}

function valueStepsIn(expr: Expr): number {
  let steps = 0;
  for (let step = expr; "of" in step && !Array.isArray(step.of); step = step.of)
    if (step.op === "member" && step.name === "value") steps++;
  return steps;
}
