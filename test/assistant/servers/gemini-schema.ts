/** The fields of `Schema` in Gemini's API, which is a subset of OpenAPI's. */
const FIELDS = [
  ...["type", "format", "title", "description", "nullable", "enum", "default", "example", "anyOf", "items", "pattern"],
  ...["properties", "required", "propertyOrdering", "minProperties", "maxProperties", "minItems", "maxItems"],
  ...["minLength", "maxLength", "minimum", "maximum"],
];

export function faultsForGemini(schema: any, path: string): string[] {
  const inner = [
    ...Object.entries(schema.properties ?? {}),
    ...Object.entries(schema.anyOf ?? {}),
    ...(schema.items ? [["items", schema.items]] : []),
  ];
  return [
    ...Object.keys(schema).flatMap((key) => (FIELDS.includes(key) ? [] : `Unknown name "${key}" at ${path}`)),
    ...(typeof schema.type === "string" || schema.anyOf ? [] : [`${path} needs one type`]),
    ...(schema.type === "array" && !schema.items ? [`${path}.items: missing field`] : []),
    ...(schema.enum?.some((value: unknown) => typeof value !== "string") ? [`${path}.enum holds only strings`] : []),
    ...inner.flatMap(([name, each]) => faultsForGemini(each, `${path}.${name}`)),
  ];
}
