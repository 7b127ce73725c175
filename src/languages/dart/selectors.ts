/** The grammar lays `a.b(c).d` out flat: a first node, and then one sibling for each step. */
import { member, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { indexOf } from "../support/values";
import { defineTitled } from "../support/walk/functions";
import { type ArgumentSyntax, call, callOperator } from "../support/walk/uses";
import { ANYWHERE, MAX_NAME_PARTS, type Position, type Walk } from "../support/walk/walk";
import { typesIn } from "./types";

const STEP = /selector$|^(?:argument_part|cascade_section)$/;

/** A value, with the name that it was last taken by as long as that has been neither called nor read. */
interface Reached {
  value: Expr;
  at?: SyntaxNode;
}

/** Returns the value of each expression among the nodes. With `writes`, the last is assigned to. */
export function visitSequence(
  walk: Walk,
  nodes: readonly SyntaxNode[],
  position: Position = ANYWHERE,
  writes = false,
): Expr[] {
  const values: Expr[] = [];
  for (let at = 0; at < nodes.length;) {
    const first = nodes[at++]!;
    const from = at;
    while (STEP.test(nodes[at]?.type ?? "")) at++;
    const steps = nodes.slice(from, at);
    if (isTitledTest(walk, first, steps[0])) continue;
    const start =
      first.type === "identifier"
        ? { value: walk.value(first.text), at: first }
        : { value: walk.visit(first, steps.length > 0 ? ANYWHERE : position) };
    values.push(settle(walk, follow(walk, start, steps), writes && at === nodes.length));
  }
  return values;
}

export function argumentsIn(walk: Walk, list: SyntaxNode | undefined): ArgumentSyntax[] {
  return (list?.children ?? []).map((node) => ({
    node,
    name: node.child("label")?.firstChild?.text,
    visit: (position) =>
      walk.visitWith(
        () =>
          visitSequence(
            walk,
            node.children.filter(({ type }) => type !== "label"),
            position,
          )[0],
        node,
      ),
  }));
}

function settle(walk: Walk, { value, at }: Reached, writes = false): Expr {
  return at ? walk.builder.access(writes ? "write" : "read", value, at) : value;
}

function follow(walk: Walk, reached: Reached, steps: readonly SyntaxNode[]): Reached {
  let members = 0;
  for (const step of steps) {
    const part = step.type === "selector" ? step.firstChild : step;
    const [name, index] = [part?.child("identifier"), part?.child("index_selector")];
    // A longer run of members is no real one, and would make the facts too deep to walk.
    members = part?.type === "argument_part" ? 0 : members + 1;
    if (members > MAX_NAME_PARTS) reached = { value: UNKNOWN };
    if (part?.type === "cascade_section") {
      reached = { value: walk.hold(settle(walk, reached)) };
      const equals = part.child("=")?.start ?? Infinity;
      settle(
        walk,
        follow(
          walk,
          reached,
          part.children.filter(({ start }) => start < equals),
        ),
        equals < Infinity,
      );
      visitSequence(
        walk,
        part.children.filter(({ start }) => start > equals),
      );
    } else if (part?.type === "argument_part") {
      const typeArgs = part.child("type_arguments") && typesIn(walk, part.child("type_arguments")!.children);
      reached = {
        value: call(walk, {
          callee: reached.value,
          at: reached.at ?? part,
          args: argumentsIn(walk, part.child("arguments")),
          typeArgs,
        }),
      };
    } else if (index) {
      const of = settle(walk, reached);
      callOperator(walk, of, "operator[]", index, [walk.visit(index)]);
      reached = { value: indexOf(of) };
    } else if (name) reached = { value: member(settle(walk, reached), name.text), at: name };
  }
  return reached;
}

/** Walks `test("title", () { … })` and its kin, if that is what the nodes are. */
function isTitledTest(walk: Walk, first: SyntaxNode, step: SyntaxNode | undefined): boolean {
  if (first.type !== "identifier" || !/^(?:test|testWidgets|group)$/.test(first.text)) return false;
  const [title, body] = step?.firstChild?.child("arguments")?.children.map(({ firstChild }) => firstChild) ?? [];
  if (title?.type !== "string_literal" || body?.type !== "function_expression") return false;
  defineTitled(walk, title, first.parent!, first.text !== "group", () => walk.visit(body));
  return true;
}
