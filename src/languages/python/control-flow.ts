import { NULL, UNKNOWN } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { instanceType } from "./annotations";
import { calleeOf } from "./calls";
import { awaited, iterate } from "./containers";
import type { Walk } from "./walk";
import { dottedName, lastName } from "./known-names";
import { withoutParentheses } from "./literals";
import { assume } from "./narrowing";
import { testTruth } from "./operators";
import { assignTo } from "./targets";

/** Walks the block that ends a branch. Returns whether the code after the branch cannot be reached from it. */
export function finishBranch(walk: Walk, block: SyntaxNode | undefined): boolean {
  walk.visit(block);
  const last = block?.children.at(-1)?.type;
  const exits = last === "return_statement" || last === "raise_statement";
  if (exits) walk.names.exitBranch();
  return exits || last === "continue_statement" || last === "break_statement";
}

export function visitIf(walk: Walk, node: SyntaxNode): void {
  /** The conditions that must have been false for the code after the statement to run. */
  const ruledOut: (SyntaxNode | undefined)[] = [];
  let allLeave = true;
  const guardedArm = (clause: SyntaxNode): SyntaxNode | undefined => {
    const condition = clause.field("condition");
    const { typeOnly } = walk;
    walk.countDecisions();
    testTruth(walk, condition);
    walk.branch(() => {
      assume(walk, condition, true);
      walk.typeOnly ||= /(?:^|\.)TYPE_CHECKING$/.test(dottedName(condition) ?? "");
      allLeave = finishBranch(walk, clause.field("consequence")) && allLeave;
    });
    walk.typeOnly = typeOnly;
    if (allLeave) ruledOut.push(condition);
    return condition;
  };
  let previous = guardedArm(node);
  const alternatives = node.fields("alternative");
  if (alternatives.length > 0) {
    walk.branch(() => {
      for (const clause of alternatives) {
        assume(walk, previous, false);
        if (clause.type === "elif_clause") previous = guardedArm(clause);
        else walk.branch(() => finishBranch(walk, clause.field("body")));
      }
    });
  }
  if (alternatives.at(-1)?.type !== "else_clause") for (const condition of ruledOut) assume(walk, condition, false);
}

export function visitFor(walk: Walk, node: SyntaxNode): void {
  const source = node.field("right");
  const element = iterate(walk, walk.visit(source), source ?? node, node.child("async") !== undefined);
  visitLoop(walk, node, () => assignTo(walk, node.field("left"), element));
}

export function visitWhile(walk: Walk, node: SyntaxNode): void {
  visitLoop(walk, node, () => {
    testTruth(walk, node.field("condition"));
    assume(walk, node.field("condition"), true);
  });
}

function visitLoop(walk: Walk, node: SyntaxNode, startRound: () => void): void {
  const otherwise = node.field("alternative");
  walk.countDecisions(otherwise ? 2 : 1);
  walk.branch(() => {
    startRound();
    walk.visit(node.field("body"));
  }, "loop");
  if (otherwise) walk.branch(() => finishBranch(walk, otherwise.field("body")));
}

export function visitTry(walk: Walk, node: SyntaxNode): void {
  for (const part of node.children) {
    if (part.type === "except_clause" || part.type === "else_clause") walk.countDecisions();
    if (part.type === "except_clause") walk.branch(() => visitHandler(walk, part));
    else if (part.type === "finally_clause") walk.visit(part);
    else walk.branch(() => walk.visit(part));
  }
}

function visitHandler(walk: Walk, clause: SyntaxNode): void {
  for (const caught of clause.fields("value")) {
    const classes = caught.type === "as_pattern" ? caught.firstChild : caught;
    walk.visit(classes);
    const alias = caught.field("alias");
    const type = alias && !clause.child("*") ? instanceType(walk, classes) : undefined;
    assignTo(walk, alias, type ? { op: "typed", type } : UNKNOWN);
  }
  finishBranch(walk, clause.child("block"));
}

export function visitWith(walk: Walk, node: SyntaxNode): void {
  const isAsync = node.child("async") !== undefined;
  const items = (node.child("with_clause")?.children ?? []).flatMap((item) => {
    const value = withoutParentheses(item.field("value") ?? item);
    return value.type === "tuple" ? value.children : [value];
  });
  for (const item of items) {
    const expression = (item.type === "as_pattern" && item.firstChild) || item;
    const manager = walk.visit(expression);
    const entered = walk.callMethod(manager, isAsync ? "__aenter__" : "__enter__", expression);
    walk.callMethod(manager, isAsync ? "__aexit__" : "__exit__", expression);
    assignTo(walk, item.field("alias"), isAsync ? awaited(entered) : entered);
  }
  walk.visit(node.field("body"));
}

export function visitReturn(walk: Walk, node: SyntaxNode): void {
  const value = node.firstChild ? walk.visit(node.firstChild) : NULL;
  if (value !== NULL) walk.body.returns.push(value);
}

export function visitRaise(walk: Walk, node: SyntaxNode): void {
  for (const part of node.children) {
    if (part.fieldName === "cause" || !dottedName(part)) walk.visit(part);
    else walk.builder.call("implicit", calleeOf(walk, part), lastName(part));
  }
}

export function visitAssert(walk: Walk, node: SyntaxNode): void {
  const [condition, message] = node.children;
  walk.countDecisions();
  walk.uncounted(() => {
    testTruth(walk, condition);
    walk.visit(message);
  });
  assume(walk, condition, true);
}
