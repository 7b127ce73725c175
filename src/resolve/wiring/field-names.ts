/** What rules say of the fields that a framework takes as keywords and strings. */
import type { FieldName, Value } from "../../frameworks/framework";
import type { Doubt } from "../../model/graph";
import type { MemberUses } from "../../model/usages";
import type { WiringPlace } from "../../model/wiring";
import { Kind } from "../flow/values";
import { CallView } from "./call-view";
import { ValueView } from "./value-view";

export interface NamedFields extends MemberUses {
  doubts: Doubt[];
}

/** Rules run when the flow is at rest, so unlike a summary they may ask it. */
export function classesOf({ origin, reader }: ValueView, areHeld: boolean): ValueView[] {
  const values = origin ? reader.flow.evaluator.valuesOf(origin.expr, origin.unit) : [];
  const held = values.flatMap(({ kind, entity, inner }) =>
    kind === Kind.Instance && inner && entity!.unit.isLibrary && entity!.declaration.local ? inner : [],
  );
  const classes = (areHeld ? held : values).flatMap(({ kind, entity }) =>
    kind === Kind.Instance && !entity!.unit.isLibrary ? entity! : [],
  );
  return [...new Set(classes)].map((entity) => {
    reader.flow.program.readShape(entity);
    return new ValueView(reader, [{ is: "definition", entity }]);
  });
}

export function noteField(
  named: NamedFields,
  written: FieldName,
  around: WiringPlace,
  types: readonly Value[],
  fields: readonly Value[],
): void {
  const { name, kind, mayBeMissing } = written;
  const place = {
    from: around.from,
    ...(positionOf(written, around.file) ?? { line: around.line, column: around.column }),
  };
  const evidence = new Set(fields.map(({ id }) => id)).size > 1 ? "possible" : "exact";
  for (const { id } of fields) named.usages.push({ kind, ...place, to: id!, evidence });
  if (fields.length > 0 || mayBeMissing) return;
  if (types.length === 0 && kind !== "definition")
    named.doubts.push({ ...place, name, use: "keyword", reason: "unknown" });
  else {
    const owners = [...new Set(types.flatMap(({ lineage }) => lineage).flatMap(({ id }) => id ?? []))].sort();
    named.misses.push({ kind, ...place, name, owners, isModel: true });
  }
}

/** Undefined where the string is written in another file. */
function positionOf(
  { at, keyword, offset = 0 }: FieldName,
  file: string,
): { line: number; column: number } | undefined {
  if (at instanceof CallView) {
    const place = keyword === undefined ? undefined : at.site.args?.find(({ name }) => name === keyword)?.at;
    return place && { line: place.line, column: place.column + offset };
  }
  const term = (at as ValueView).terms.find((each) => each.is === "text");
  if (term?.at?.unit.path !== file) return undefined;
  return { line: term.at.line, column: term.at.column + '"'.length + term.text.search(/\w/) + offset };
}
