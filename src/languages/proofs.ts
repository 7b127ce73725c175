/** The languages in which a break can be proven, and the facts that only such a proof needs. */
import type { Caveats } from "../model/caveats";
import type { FileFacts } from "../model/facts";
import { componentProof } from "./components/proof";
import { csharpProof } from "./csharp/proof";
import { goProof } from "./go/proof";
import { javaProof, kotlinProof } from "./jvm/proof";
import { treeReaderFor } from "./parsing/trees";
import { phpProof } from "./php/proof";
import { pythonProof } from "./python/proof";
import { languageOf } from "./registry";
import { rubyProof } from "./ruby/proof";
import { rustProof } from "./rust/proof";
import { caveatsIn, type ProofRules } from "./support/proof";
import { templateProof } from "./templates/proof";
import { javascriptProof, typescriptProof } from "./typescript/proof";

const RULES: Record<string, ProofRules> = {
  python: pythonProof,
  typescript: typescriptProof,
  javascript: javascriptProof,
  notebook: pythonProof,
  jinja: templateProof,
  angular: templateProof,
  go: goProof,
  java: javaProof,
  kotlin: kotlinProof,
  csharp: csharpProof,
  rust: rustProof,
  php: phpProof,
  ruby: rubyProof,
};

/** Without rules, what looks like a break is reported as a possible one. */
export function proofRulesOf(path: string, facts?: FileFacts): ProofRules | undefined {
  const { id = "", regions } = languageOf(path) ?? {};
  return RULES[id] ?? (regions && componentProof(facts));
}

/** Loads the grammar of a file in a known language. */
export async function caveatReaderFor(path: string): Promise<(source: string) => Caveats> {
  const read = await treeReaderFor(path);
  return (source) => caveatsIn(read(source).tree, source, proofRulesOf(path));
}
