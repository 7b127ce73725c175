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

export function linkViewHooks(type: Value, wire: Wire): void {
  const helpers = [...HELPERS.flatMap((name) => type.own(name).items), type.own("get_serializer_class").held].flatMap(
    ({ definitions }) => definitions,
  );
  const reading = [...methodsOf(type, VIEW_HOOK), ...helpers.flatMap((each) => methodsOf(each, READING))];
  const writing = [...methodsOf(type, VIEW_WRITING_HOOK), ...helpers.flatMap((each) => methodsOf(each, WRITING))];
  const handlers = type.members.filter((member) => HANDLER.test(member.name) || actionOf(member));
  for (const from of [type, ...handlers])
    for (const hook of READS_ONLY.test(from.name) ? reading : [...reading, ...writing])
      wire.link("hook", hook, { from });
}

function methodsOf(type: Value, names: RegExp): Value[] {
  return type.keys
    .filter((name) => names.test(name))
    .flatMap((name) => type.get(name).definitions.filter(({ kind }) => kind === "function"));
}
