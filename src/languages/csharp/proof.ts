import type { Guard } from "../../model/caveats";
import { oneOf, type ProofRules } from "../support/proof";
import { has } from "./types";

export const csharpProof: ProofRules = {
  title: "C#",
  checksArguments: "compile",
  names: "packages",
  isBuiltIn: oneOf(`Action Func Tuple Lazy Range Index HashCode Half Lock Timer Task Path File Directory Stream Random
    Console Math Convert Version Uri Guid Array Buffer Enumerable List Dictionary HashSet Queue Stack PriorityQueue
    OrderedDictionary ReadOnlyDictionary TimeProvider DateOnly TimeOnly Span Memory UnreachableException`),
  isUniversalMember: oneOf("Equals GetHashCode ToString GetType MemberwiseClone Deconstruct PrintMembers HasFlag"),
  // An interface gives a class no member. LINQ adds to those that can be enumerated.
  baseLacks: (base) => base === "Object" || /^I(?!\w*(?:Enumerable|Collection|List|Dictionary|Set))[A-Z]/.test(base),
  mayPatchOutside: (_, packageName) => /^(?:System|Microsoft)(?:\.|$)/.test(packageName),
  marksOverrides: true,
  demandsAbstract: true,
  caveats: {
    "class_declaration struct_declaration record_declaration"(node, notes) {
      const name = node.field("name");
      if (has(node, "abstract") || has(node, "partial")) notes.mark(name, "abstract");
      if (node.child("struct")) notes.mark(name, "defaultConstructor");
      // A source generator needs a partial type, and an attribute to tell it what to write.
      const isAsked = [node, ...(node.field("body")?.children ?? [])].some((each) => each.child("attribute_list"));
      if (has(node, "partial") && isAsked) notes.generator(name ?? node);
    },
  },
  caveatsInText: conditionalRegions,
};

function conditionalRegions(source: string): Guard[] {
  const [guards, open]: [Guard[], number[]] = [[], []];
  source.split("\n").forEach((text, at) => {
    const directive = /^\s*#\s*(if|endif)\b/.exec(text)?.[1];
    if (directive === "if") open.push(at + 1);
    else if (directive) guards.push({ kind: "variant", line: open.pop() ?? 1, endLine: at + 1 });
  });
  return guards;
}
