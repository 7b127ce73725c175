/** pydantic, and SQLModel's side of it. Making a model runs its validators. */
import type { Framework } from "../framework";
import { instanceOf, methodGiving } from "../summary";

const MAKES_MODEL =
  /^(?:model_(?:validate(?:_json|_strings)?|construct|copy)|parse_(?:obj|raw)|from_orm|construct|copy)$/;

export const pydantic: Framework = {
  name: "pydantic",
  title: "pydantic",
  family: "python",
  packages: ["pydantic", "pydantic_settings", "sqlmodel"],
  annotations: {
    "pydantic.**.{{field,model}_{validator,serializer},validator,root_validator,computed_field}": (_, hook, wire) =>
      wire.link("hook", hook, { from: hook.parent }),
    "pydantic.**.{field_validator,field_serializer,validator}"(call, { parent }, wire) {
      for (const at of call.args.filter(({ baseText }) => /^\w+$/.test(baseText ?? ""))) {
        const fields = parent.member(at.baseText!).each.filter(({ id }) => id);
        wire.field(
          { name: at.baseText!, kind: "string", at, mayBeMissing: call.arg("check_fields").exists },
          [parent],
          fields,
        );
      }
    },
  },
  summary: {
    bases: {
      "{pydantic,pydantic_settings,sqlmodel}.**.{BaseModel,BaseSettings,SQLModel}": {
        has: (name) => MAKES_MODEL.test(name) || /^(?:_.*|model_\w+|dict|json|schema\w*|validate|metadata)$/.test(name),
        isModel: true,
      },
    },
    members: {
      "{pydantic,pydantic_settings,sqlmodel}.**": (type, name) =>
        MAKES_MODEL.test(name) && !type.own(name).exists ? methodGiving(instanceOf(type)) : undefined,
    },
  },
};
