import { z } from "zod";
import { FORMATS, type Tool } from "./tool";

export interface InputSchema {
  type: "object";
  properties: Record<string, z.core.JSONSchema.JSONSchema>;
  required?: string[];
}

/** They guard against absurd input, and `runTool` enforces them. A model gains nothing from reading them. */
const GUARDS = ["minLength", "maxLength", "minItems", "maxItems", "propertyNames"] as const;

/** A tool's arguments as JSON Schema, `repo` and `format` included, in as few characters as will do: agents pay for each. */
export function inputSchemaOf(tool: Tool): InputSchema {
  const { properties, required } = z.toJSONSchema(tool.input, {
    io: "input",
    override({ jsonSchema }) {
      for (const guard of GUARDS) delete jsonSchema[guard];
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if ((jsonSchema.minimum ?? 0) <= 1 && jsonSchema.type === "integer") delete jsonSchema.minimum;
      // Gemini refuses a whole request for a keyword or an untyped item that its subset of JSON Schema lacks.
      if (typeof jsonSchema.exclusiveMinimum === "number") jsonSchema.minimum = jsonSchema.exclusiveMinimum;
      if (typeof jsonSchema.exclusiveMaximum === "number") jsonSchema.maximum = jsonSchema.exclusiveMaximum;
      for (const keyword of ["exclusiveMinimum", "exclusiveMaximum", "additionalProperties"])
        delete jsonSchema[keyword];
      if (jsonSchema.items && Object.keys(jsonSchema.items).length === 0)
        jsonSchema.items = { anyOf: [{ type: "string" }, { type: "number" }, { type: "boolean" }] };
      if (jsonSchema.default === 0 || jsonSchema.default === false) delete jsonSchema.default;
    },
  });
  return {
    type: "object",
    properties: {
      ...(properties as InputSchema["properties"]),
      repo: { type: "string" },
      format: { type: "string", enum: [...FORMATS] },
    },
    required,
  };
}
