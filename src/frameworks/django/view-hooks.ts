/** What a generic view runs on behalf of the class that extends it: its hooks, and those of its form or serializer. */
import type { Value, Wire } from "../framework";
import { actionOf } from "./views";

const VIEW_HOOK = /^(?:get_\w+|setup|dispatch|initial|test_func|(?:filter|paginate)_queryset|check_\w*permissions)$/;
const VIEW_WRITING_HOOK = /^(?:perform_\w+|form_(?:in)?valid)$/;
const READING = /^(?:__init__|to_representation|get_\w+|filter_\w+)$/;
const WRITING = /^(?:create|update|save|to_internal_value|(?:validate|clean)(?:_\w+)?)$/;
const HELPERS = ["serializer_class", "form_class", "filterset_class", "pagination_class", "filter_backends"];
const READS_ONLY = /^(?:get|head|list|retrieve)$/;
const HANDLER = /^(?:get|head|list|retrieve|post|put|patch|delete|create|update|partial_update|destroy)$/;
/** These run around every handler. */
const AROUND = /^(?:setup|dispatch|initial|test_func|check_permissions|get_(?:permissions|authenticators|throttles))$/;
const FINDS_OBJECT = /^(?:get_(?:object|queryset)|filter_queryset|check_object_permissions)$/;
const MAKES_HELPER = /^get_(?:serializer|form)\w*$/;
const OF_A_BASE = "{django,rest_framework}.**.*{View,ViewSet,Mixin}().*";
const READS = ["get", "list", "retrieve"];
const WRITES = ["post", "put", "patch", "delete", "create", "update", "partial_update", "destroy"];

export function linkViewHooks(type: Value, wire: Wire): void {
  const helpers = [...HELPERS.flatMap((name) => type.own(name).items), type.own("get_serializer_class").held].flatMap(
    ({ definitions }) => definitions,
  );
  const ofHelpers = (names: RegExp): Value[] => helpers.flatMap((each) => methodsOf(each, names));
  const reading = [...methodsOf(type, VIEW_HOOK), ...ofHelpers(READING)];
  const all = [...reading, ...methodsOf(type, VIEW_WRITING_HOOK), ...ofHelpers(WRITING)];
  if (all.length === 0) return;
  for (const hook of all) wire.link("hook", hook, { from: type });

  const runByInherited = (name: string, handler: Value): Value[] => {
    if (READS.includes(name)) return reading;
    if (WRITES.includes(name)) return all;
    if (name === "get_object") return methodsOf(type, FINDS_OBJECT);
    const isWritten = handler.callsInside("is_valid").length > 0;
    return [...methodsOf(type, MAKES_HELPER), ...ofHelpers(READING), ...(isWritten ? ofHelpers(WRITING) : [])];
  };
  for (const from of type.members.filter((member) => HANDLER.test(member.name) || actionOf(member))) {
    const inherited = from
      .callsInside(...READS, ...WRITES, "get_object", "get_serializer", "get_form")
      .filter(({ callee }) => callee.is(OF_A_BASE));
    const run = [...methodsOf(type, AROUND), ...inherited.flatMap(({ name }) => runByInherited(name, from))];
    const ids = new Set(run.map(({ id }) => id));
    for (const hook of READS_ONLY.test(from.name) ? reading : all)
      wire.link("hook", hook, { from, isDoubtful: !ids.has(hook.id) });
  }
}

function methodsOf(type: Value, names: RegExp): Value[] {
  return type.keys
    .filter((name) => names.test(name))
    .flatMap((name) => type.get(name).definitions.filter(({ kind }) => kind === "function"));
}
