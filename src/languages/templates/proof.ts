import type { ProofRules } from "../support/proof";

/** An engine may show nothing for a member that is not there, which breaks the page as surely as an error does. */
export const templateProof: ProofRules = {
  title: "a template",
  checksArguments: "never",
  names: "imports",
  isBuiltIn: () => true,
};
