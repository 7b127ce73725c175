/** Where the ORM goes to the database, as `Model.method`. */
import type { Call, Framework, Value, Wire } from "../framework";
import { MODEL } from "./models";

const OF_ROWS =
  "all,filter,exclude,first,last,exists,aggregate,create,get_or_create,update_or_create,bulk_create,bulk_update,count";

export const queryCalls: Framework["calls"] = {
  [`<any>.{${OF_ROWS}}`]: (call, wire) => query(call, wire, () => wire.rowsIn(call.receiver)),
  // Those of a dictionary take no keywords, and are far more common.
  "<any>.{get,update}"(call, wire) {
    if (call.keywords.length > 0) query(call, wire, () => wire.rowsIn(call.receiver));
  },
  "<any>.{save,delete}": (call, wire) =>
    query(call, wire, () => [...wire.classesOf(call.receiver), ...wire.rowsIn(call.receiver)]),
  "django.shortcuts.{get_object_or_404,get_list_or_404}": (call, wire) =>
    query(call, wire, () => [...call.arg(0).definitions, ...wire.rowsIn(call.arg(0))], "get"),
};

function query(call: Call, wire: Wire, modelsOf: () => Value[], verb = call.spelledName): void {
  if (call.caller.isTest) return;
  const models = modelsOf().filter((type) => type.kind === "class" && type.is(MODEL));
  // A method of the project's own is a step of its own.
  const names = new Set(models.flatMap((model) => (model.member(verb).kind === "function" ? [] : model.name)));
  for (const name of names) wire.consume("database", `${name}.${verb}`, "references");
}
