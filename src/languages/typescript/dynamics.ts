import { isBuiltin } from "node:module";
import type { Dynamics } from "../support/dynamics";
import { scriptStatements } from "./statement-facts";

export const scriptDynamics: Dynamics = {
  statements: scriptStatements,
  stringOrComment: /(`(?:\\.|[^\\`])*`|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')|\/\/[^\n]*|\/\*.*?\*\//gs,
  isLooselyBound: false,
  isSpecialName: (name) => /^(?:constructor|toString|toJSON|valueOf|then|\[.*\])$/.test(name),
  isStandardModule: isBuiltin,
  names: { forLoader: [], ofHeirs: [] },
};
