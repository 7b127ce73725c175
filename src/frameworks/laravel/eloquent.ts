/** What Eloquent's queries and relations give. A relation is a method, and also a property of that name. */
import type { Call, Value } from "../framework";
import { holding, methodGiving, type Summary } from "../summary";

const MODEL = "{,.}Illuminate**{Eloquent.Model,Auth.User}";
const QUERY = "EloquentQuery";
const QUERIES =
  "query all get where whereIn whereNull whereNotNull whereHas orWhere with withCount orderBy orderByDesc latest oldest limit take skip select join withTrashed";
const FINDERS = "find findOrFail first firstOrFail firstWhere sole create make firstOrCreate firstOrNew updateOrCreate";
const TO_ONE = ["belongsTo", "hasOne", "morphOne", "hasOneThrough"];
const RELATIONS = [...TO_ONE, "hasMany", "belongsToMany", "morphMany", "morphToMany", "hasManyThrough"];

export const eloquent: Summary = {
  containers: { [QUERY]: { itself: QUERIES, item: FINDERS } },
  results: {
    [`${MODEL}().{${RELATIONS.join()}}`]: (call) => holding(QUERY, relatedBy(call)),
    "{app,resolve,app().make}": (call) => (call.arg(0).kind === "class" ? call.arg(0).instance : undefined),
  },
  members: {
    [MODEL](type, name) {
      if (type.member(name).exists) return undefined;
      if (name.startsWith("$")) {
        const [relation] = type.member(name.slice(1)).callsInside(...RELATIONS);
        return relation && (TO_ONE.includes(relation.name) ? relatedBy(relation) : holding(QUERY, relatedBy(relation)));
      }
      if (FINDERS.split(" ").includes(name) || name === "fresh") return methodGiving(type.instance);
      const isScope = type.member(`scope${name.charAt(0).toUpperCase()}${name.slice(1)}`).exists;
      return isScope || QUERIES.split(" ").includes(name) ? methodGiving(holding(QUERY, type.instance)) : undefined;
    },
  },
};

function relatedBy(relation: Call): Value {
  return relation.arg(0).instance;
}
