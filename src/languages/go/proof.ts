import { oneOf, type ProofRules } from "../support/proof";

export const goProof: ProofRules = {
  title: "Go",
  checksArguments: "compile",
  names: "packages",
  isBuiltIn: oneOf(`any append bool byte cap clear close comparable complex copy delete error imag len make max min new
    panic print println real recover rune string`),
  isTestInput: (path) => /(?:^|\/)(?:testdata\/|_)/.test(path),
  calls: { spreadResults: true },
  caveats: {
    comment(node, notes) {
      if (/^\/\/(?:go:| \+)build ignore\b/.test(node.text)) notes.guard("variant", node.tree.root);
      if (node.text.startsWith("//go:generate "))
        notes.caveats.generators.push({ line: 0, endLine: 0, hash: node.text });
    },
  },
};
