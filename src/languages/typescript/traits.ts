import type { Traits } from "../language";

export const CONSTRUCTOR = "constructor";
export const DEFAULT_EXPORT = "default";
/** The specifier by which a CommonJS file's `exports` names the file itself. */
export const OWN_MODULE = "<self>";

function textAfter(text: string, method: string, args: readonly string[], hole: string): string | undefined {
  const [sought = hole, replacement = hole] = args;
  if (method === "concat") return text + args.join("");
  if (method === "toUpperCase") return text.toUpperCase();
  if (method === "toLowerCase") return text.toLowerCase();
  // What is not known is a regular expression, which in a URL nearly always tidies its slashes.
  if (method === "replace" || method === "replaceAll")
    return sought.includes(hole) ? text : text[method](sought, () => replacement);
  return method === "trim" || method === "toString" ? text : undefined;
}

export const TRAITS: Traits = {
  constructorNames: [CONSTRUCTOR],
  explicitReceiver: false,
  decoratorsRebind: false,
  fitsByShape: true,
  defaultExport: DEFAULT_EXPORT,
  inspectors: /^(?:expect|spyOn|mocked|keys|isArray|toBe\w*|toEqual)$/,
  loopMethods: ["forEach", "map", "flatMap"],
  textAfter,
  methods: { call: "()", index: "[]", iterate: "[Symbol.iterator]", next: "next", missingMember: "[string]" },
  classes: { iterable: "Iterable", awaitable: "Promise", tuple: "Array" },
};
