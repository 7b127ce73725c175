import { EXTERNAL, member, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { assignTo } from "./assignments";
import { assume } from "./narrowing";
import { destructure } from "./patterns";
import { TRAITS } from "./traits";
import { awaited, elementOf, isOpaque } from "./values";
import { bindLocals, scopeOfKeyword } from "./variables";
import type { Walk } from "./walk";

const JUMPS = new Set(["return_statement", "throw_statement", "continue_statement", "break_statement"]);

export function walkIf(walk: Walk, node: SyntaxNode): void {
  const { names } = walk;
  let isFirst = true;
  // A chain of `else if` may be longer than the limit on nesting.
  let clause: SyntaxNode | undefined = node;
  for (; clause?.type === "if_statement"; isFirst = false) {
    const condition = clause.field("condition");
    const consequence = clause.field("consequence");
    walk.builder.countDecisions();
    if (isFirst) walk.visit(condition);
    names.branch(() => {
      if (!isFirst) walk.visit(condition);
      assume(walk, condition, true);
      walk.visit(consequence);
    });
    clause = clause.field("alternative")?.firstChild;
    if (isFirst && jumpsAway(consequence)) assume(walk, condition, false);
    if (!clause || clause.type === "if_statement") continue;
    names.branch(() => {
      assume(walk, condition, false);
      walk.visit(clause);
    });
  }
}

/** Also `while` and `do`, which have some of the same parts. */
export function walkFor(walk: Walk, node: SyntaxNode): void {
  const { names } = walk;
  walk.builder.countDecisions();
  names.within("block", () => {
    walk.visit(node.field("initializer"));
    names.loop(() => {
      const condition = node.field("condition");
      const testsFirst = node.type !== "do_statement";
      if (testsFirst) {
        walk.visit(condition);
        assume(walk, condition, true);
      }
      walk.visit(node.field("body"));
      walk.visit(testsFirst ? node.field("increment") : condition);
    });
  });
}

export function walkForIn(walk: Walk, node: SyntaxNode): void {
  const { names } = walk;
  walk.builder.countDecisions();
  const iterated = walk.visit(node.field("right"));
  const element = node.field("operator")?.type === "of" ? elementOf(iterated) : EXTERNAL;
  if (element !== EXTERNAL) runIterator(walk, iterated, node.field("right") ?? node, node.child("await") !== undefined);
  const value = node.child("await") ? awaited(element) : element;
  names.within("block", () =>
    names.loop(() => {
      const keyword = node.field("kind");
      if (keyword) bindLocals(walk, node.field("left"), value, scopeOfKeyword(walk, keyword.type));
      else destructure(walk, node.field("left"), value, (target, part) => assignTo(walk, target, () => part));
      walk.visit(node.field("body"));
    }),
  );
}

/** The calls that a loop makes on a project's own iterable. */
function runIterator({ builder }: Walk, iterated: Expr, at: SyntaxNode, isAsync: boolean): void {
  if (isOpaque(iterated) || iterated.op === "collection") return;
  const { iterate, next } = TRAITS.methods;
  const names = isAsync ? { name: "[Symbol.asyncIterator]", otherwise: iterate } : { name: iterate };
  const iterator = builder.call("implicit", { op: "member", of: iterated, ...names }, at);
  builder.call("implicit", member(iterator, next), at);
}

export function walkSwitch(walk: Walk, node: SyntaxNode): void {
  walk.visit(node.field("value"));
  walk.names.within("block", () => {
    for (const clause of node.field("body")?.children ?? []) {
      if (clause.type === "switch_case") walk.builder.countDecisions();
      walk.names.branch(() => clause.children.forEach((part) => walk.visit(part)));
    }
  });
}

export function walkTry(walk: Walk, node: SyntaxNode): void {
  const { names } = walk;
  names.branch(() => walk.visit(node.field("body")));
  const handler = node.field("handler");
  if (handler) {
    walk.builder.countDecisions();
    names.branch(() =>
      names.within("block", () => {
        bindLocals(walk, handler.field("parameter"), UNKNOWN, names.current);
        walk.visit(handler.field("body"));
      }),
    );
  }
  walk.visit(node.field("finalizer")?.field("body"));
}

function jumpsAway(statement: SyntaxNode | undefined): boolean {
  const last = statement?.type === "statement_block" ? statement.children.at(-1) : statement;
  return last !== undefined && JUMPS.has(last.type);
}
