/** pydantic, and SQLModel's side of it. Making a model runs its validators. */
import type { Framework } from "../framework";
import { instanceOf, methodGiving } from "../summary";

const MAKES_MODEL =
  /^(?:model_(?:validate(?:_json|_strings)?|construct|copy)|parse_(?:obj|raw)|from_orm|construct|copy)$/;

export const pydantic: Framework = {
  name: "pydantic",
  family: "python",
  packages: ["pydantic", "pydantic_settings", "sqlmodel"],
  annotations: {
    "pydantic.**.{{field,model}_{validator,serializer},validator,root_validator,computed_field}": (_, hook, wire) =>
      wire.link("hook", hook, { from: hook.parent }),
  },
  summary: {
    members: {
      "{pydantic,pydantic_settings,sqlmodel}.**": (type, name) =>
        MAKES_MODEL.test(name) && !type.own(name).exists ? methodGiving(instanceOf(type)) : undefined,
    },
  },
};
