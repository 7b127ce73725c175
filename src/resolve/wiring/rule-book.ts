import type { Framework } from "../../frameworks/framework";
import { Topic } from "../incremental/keys";
import type { Program } from "../program/program";
import type { Unit } from "../program/unit";
import type { Reader } from "./reader";
import type { RuleTable } from "./rule-table";
import type { Term } from "./terms";
import { ValueView } from "./value-view";

export function isInUse({ family, packages }: Framework, unit: Unit, { mentions }: Program): boolean {
  return family === unit.family.id && (packages?.some((name) => mentions.exists(Topic.Imported, name, unit)) ?? true);
}

/** What a framework says that an outside value is. */
export function standInFor(
  term: Term & { is: "outside" },
  reader: Reader,
  gives: RuleTable<NonNullable<Framework["gives"]>[string]>,
): Term[] | undefined {
  const rule = gives.firstFitting(term.path);
  const meant = rule?.apply(new ValueView(reader, [term]));
  if (typeof meant === "string") return [{ is: "text", text: meant, level: term.made?.context.level ?? 0 }];
  return meant?.exists ? (meant as ValueView).terms : undefined;
}
