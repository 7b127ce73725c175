import type { SyntaxNode } from "../support/syntax-tree";
import { unwrap } from "./syntax";
import { dottedName } from "./values";
import type { Walk } from "./walk";

/** Conditions with more parts than this are generated code. */
const MAX_PARTS = 24;

/** Narrows locals, for the rest of the current branch, by what the condition's outcome says of them. */
export function assume(walk: Walk, condition: SyntaxNode | undefined, outcome: boolean): void {
  const pending: [SyntaxNode | undefined, boolean][] = [[condition, outcome]];
  for (let count = 0; count < MAX_PARTS && pending.length > 0; count++) {
    const [part, holds] = pending.pop()!;
    if (!part) continue;
    const node = unwrap(part);
    const operator = node.field("operator")?.type;
    if (operator === "!") pending.push([node.field("argument"), !holds]);
    else if (operator === (holds ? "&&" : "||"))
      pending.push([node.field("left"), holds], [node.field("right"), holds]);
    else if (operator === "instanceof" && holds) {
      const subject = node.field("left");
      const name = subject?.type === "identifier" && dottedName(walk, node.field("right"));
      if (name) walk.names.narrow(subject.text, { is: "named", name });
    }
  }
}
