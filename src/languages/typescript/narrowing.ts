import { member, ref } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { unwrap } from "./syntax";
import { readType } from "./types";
import { dottedName, typed, typeOf } from "./values";
import type { Walk } from "./walk";

/** Conditions with more parts than this are generated code. */
const MAX_PARTS = 24;
const GUARD_NAME = /^(?:is|has)[A-Z]/;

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
    } else if (node.type === "call_expression" && holds && !walk.isJavaScript) assumeGuard(walk, node);
  }
}

/** Keeps the `T` of `function isT(x): x is T` as a hidden member of the function, where any caller can find it. */
export function noteGuard(walk: Walk, guard: number, signature: SyntaxNode): void {
  const predicate = signature.child("type_predicate_annotation")?.firstChild;
  const { name } = walk.builder.at(guard);
  if (!predicate || !GUARD_NAME.test(name)) return;
  walk.builder.assignMember(ref(guard), guardedMember(name), typed(readType(walk, predicate.field("type"))));
}

/** The callee may be no guard at all, so the local keeps the values that it had. */
function assumeGuard(walk: Walk, call: SyntaxNode): void {
  const [callee, subject] = [call.field("function"), call.field("arguments")?.firstChild];
  if (callee?.type !== "identifier" || subject?.type !== "identifier" || !GUARD_NAME.test(callee.text)) return;
  const guarded = member(walk.useValue(callee.text), guardedMember(callee.text));
  walk.names.narrow(subject.text, { is: "union", of: [typeOf(guarded), typeOf(walk.useValue(subject.text))] });
}

function guardedMember(guardName: string): string {
  return `[guarded by ${guardName}]`;
}
