import type { ProofRules } from "../support/proof";
import { javascriptProof } from "../typescript/proof";

/** The compilers of components pass any arguments, and not every project runs a type checker over them. */
export const componentProof: ProofRules = javascriptProof;
