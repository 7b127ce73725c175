/** What Active Record's finders, scopes and associations give. */
import type { Finder, Value } from "../framework";
import { holding, methodGiving, type Outcome, type Summary } from "../summary";
import { camelized, singular } from "../support/inflections";

const RELATION = "ActiveRecordRelation";
const QUERIES =
  "all where not or order reorder limit offset includes preload eager_load joins left_joins distinct group having select merge none unscoped lock to_a";
const FINDERS =
  "find find_by find_by! first first! last take sole create create! build find_or_create_by find_or_create_by! find_or_initialize_by";
const ASSOCIATIONS = ["belongs_to", "has_one", "has_many", "has_and_belongs_to_many"];

export const models: Summary = {
  containers: { [RELATION]: { itself: QUERIES, item: `${FINDERS} new` } },
  members: {
    "ActiveRecord.Base"(type, name, find) {
      if (type.member(name).exists) return undefined;
      if (QUERIES.split(" ").includes(name)) return methodGiving(holding(RELATION, type.instance));
      if (FINDERS.split(" ").includes(name) || /^(?:find_by_|reload$)/.test(name)) return methodGiving(type.instance);
      return methodGiving(declared(type, name, find));
    },
    // Devise and its like write `current_user` for the model of that name.
    "ActionController.{Base,API}"(type, name, find) {
      const isHelper = name.startsWith("current_") && !type.member(name).exists;
      return methodGiving(isHelper ? modelNamed(camelized(name.slice("current_".length)), find) : undefined);
    },
  },
};

function declared(type: Value, name: string, find: Finder): Outcome {
  const call = type.lineage
    .flatMap((each) => each.callsInside("scope", ...ASSOCIATIONS))
    .find((each) => each.arg(0).text === name.replace(/^(?:build|create)_/, ""));
  if (!call) return undefined;
  if (call.name === "scope") return holding(RELATION, type.instance);
  const isMany = call.name.endsWith("many");
  const word = call.arg("source").text ?? call.arg(0).text!;
  const target = modelNamed(
    call.arg("class_name").text?.split("::").at(-1) ?? camelized(isMany ? singular(word) : word),
    find,
  );
  return isMany ? holding(RELATION, target) : target;
}

function modelNamed(name: string, find: Finder): Value[] {
  return find.classesNamed(name).flatMap((type) => (type.is("ActiveRecord.Base") ? type.instance : []));
}
