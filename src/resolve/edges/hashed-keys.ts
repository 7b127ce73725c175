import type { Flow } from "../flow/flow";
import { Kind, Mode, NO_VALUES, type Value, type Values } from "../flow/values";
import { Topic } from "../incremental/keys";
import type { Call } from "../program/unit";

/** The methods of a key that a library's map or set runs to look it up. */
export function keyMethodsRunBy({ unit, site }: Call, { program, evaluator, members, hierarchy }: Flow): Values {
  const { hashing } = unit.family.traits;
  const { callee } = site;
  const key = site.args?.[0]?.value;
  if (!key || key.op === "external" || callee.op !== "member" || !hashing?.lookups.has(callee.name)) return NO_VALUES;
  if (!program.mentions.exists(Topic.MethodDeclared, hashing.method, unit)) return NO_VALUES;
  const run = evaluator
    .valuesOf(key, unit)
    .filter(({ kind, entity }) => kind === Kind.Instance && !entity!.unit.isLibrary)
    .flatMap((instance) => members.methods(instance, hashing.method));
  const isHashed = ({ kind, entity, mode }: Value): boolean =>
    kind === Kind.Instance &&
    mode !== Mode.Added &&
    entity!.unit.isLibrary &&
    hierarchy.lineage(entity!).classes.some(({ declaration }) => hashing.classes.includes(declaration.name));
  return run.length > 0 && evaluator.valuesOf(callee.of, unit).some(isHashed) ? run : NO_VALUES;
}
