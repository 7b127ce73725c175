import type { Traits } from "../language";

export const CONSTRUCTOR = "constructor";
export const DEFAULT_EXPORT = "default";
/** The specifier by which a CommonJS file's `exports` names the file itself. */
export const OWN_MODULE = "<self>";

export const TRAITS: Traits = {
  constructorNames: [CONSTRUCTOR],
  explicitReceiver: false,
  decoratorsRebind: false,
  fitsByShape: true,
  defaultExport: DEFAULT_EXPORT,
  inspectors: /^(?:expect|spyOn|mocked|keys|isArray|toBe\w*|toEqual)$/,
  methods: { call: "()", index: "[]", iterate: "[Symbol.iterator]", next: "next", missingMember: "[string]" },
  classes: { iterable: "Iterable", awaitable: "Promise", tuple: "Array" },
};
