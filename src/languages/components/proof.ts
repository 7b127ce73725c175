import type { FileFacts } from "../../model/facts";
import type { ProofRules } from "../support/proof";
import { javascriptProof, typescriptProof } from "../typescript/proof";

export function componentProof(facts: FileFacts | undefined): ProofRules {
  return facts?.isTyped ? typescriptProof : javascriptProof;
}
