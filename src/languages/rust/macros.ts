/** The grammar leaves a macro's arguments as tokens. Calls are read from those, as far as they look like expressions. */
import { EXTERNAL, member, NULL, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { collectionOf, elementOf, indexOf } from "../support/values";
import { defineFunction } from "../support/walk/functions";
import { type ArgumentSyntax, call, primitive } from "../support/walk/uses";
import { type Handler, MAX_NAME_PARTS, moduleNamed, type Walk } from "../support/walk/walk";
import { fieldOf, invoke, LITERALS, pathCallee } from "./expressions";
import { MACRO_PACKAGE } from "./modules";
import { partsOf } from "./paths";

const NAME = /^(?:identifier|self|super|crate|primitive_type|default|union|metavariable)$/;
const KEYWORD = /^(?:else|in|move|ref|dyn|loop|Err)$/;

export const MACROS: Record<string, Handler> = {
  macro_definition(walk, node) {
    const at = node.field("name");
    if (!at) return;
    const index = walk.builder.declare({ kind: "namespace", name: "", package: MACRO_PACKAGE });
    const run = (): void => node.children.forEach((rule) => readTokens(walk, rule.field("right")));
    walk.within({ ...walk.container, index }, undefined, () =>
      defineFunction(walk, {
        at,
        name: `${at.text}!`,
        nodes: [node],
        signature: `macro_rules! ${at.text}`,
        parameters: [],
        run,
      }),
    );
  },
  macro_invocation: (walk, node) => expand(walk, partsOf(node.field("macro")).at(-1) ?? node, node.child("token_tree")),
};

function expand(walk: Walk, at: SyntaxNode, tokens: SyntaxNode | undefined): Expr {
  const name = `${at.text}!`;
  call(walk, { callee: member(moduleNamed(MACRO_PACKAGE), name), at, name, args: [] });
  const first = readTokens(walk, tokens);
  if (name === "vec!") return collectionOf("Vec", first);
  if (name === "format!") return primitive("String");
  return /^(?:panic|unreachable|todo|unimplemented|bail)!$/.test(name) ? NULL : UNKNOWN;
}

/** Returns the value of the first expression between the brackets. */
function readTokens(walk: Walk, tree: SyntaxNode | undefined): Expr {
  if (!tree || !walk.builder.enter(tree)) return UNKNOWN;
  const value = readRun(walk, tree.allChildren.slice(1, -1));
  walk.builder.leave();
  return value;
}

function readRun(walk: Walk, tokens: SyntaxNode[]): Expr {
  const cursor = { tokens, at: 0 };
  let first: Expr | undefined;
  while (cursor.at < tokens.length) {
    const value = readChain(walk, cursor);
    first ??= value;
  }
  return first ?? NULL;
}

/** Reads `a::b(c).d[e]?`, or else skips one token. */
function readChain(walk: Walk, cursor: { tokens: SyntaxNode[]; at: number }): Expr | undefined {
  const { tokens } = cursor;
  const peek = (ahead = 0): SyntaxNode | undefined => tokens[cursor.at + ahead];
  const opens = (bracket: string): boolean => peek()?.type === "token_tree" && peek()!.allChildren[0]?.type === bracket;
  const takeArguments = (): ArgumentSyntax[] => argumentsIn(walk, tokens[cursor.at++]!);
  const isDefined = /^(?:fn|struct|\.)$/.test(peek(-1)?.type ?? "");
  const start = tokens[cursor.at++]!;
  let value: Expr;
  if (/^token_(?:tree|repetition)$/.test(start.type)) value = readTokens(walk, start);
  else if (Object.hasOwn(LITERALS, start.type)) value = primitive(LITERALS[start.type]!);
  else if (!NAME.test(start.type) || KEYWORD.test(start.text) || isDefined) return undefined;
  else {
    const parts = [start];
    for (; peek()?.type === "::" && NAME.test(peek(1)?.type ?? ""); cursor.at += 2) parts.push(peek(1)!);
    const isSubstituted = parts.some(({ type, text }) => type === "metavariable" && text !== "$crate");
    if (peek()?.type === "!" && peek(1)?.type === "token_tree")
      value = expand(walk, parts.at(-1)!, tokens[(cursor.at += 2) - 1]);
    else if (isSubstituted) value = UNKNOWN;
    else if (start.type === "self" && parts.length === 1) value = walk.self("self");
    else if (opens("(")) value = invoke(walk, pathCallee(walk, parts), takeArguments());
    else value = walk.builder.access("read", pathCallee(walk, parts).callee, start);
  }
  for (let steps = 0; steps < MAX_NAME_PARTS; steps++) {
    if (opens("[")) value = (readTokens(walk, tokens[cursor.at++]), indexOf(value));
    else if (peek()?.type === "?") value = (cursor.at++, elementOf(value));
    else if (peek()?.type !== "." || !peek(1)) break;
    else {
      const at = tokens[(cursor.at += 2) - 1]!;
      if (opens("(")) value = invoke(walk, { callee: member(value, at.text), at }, takeArguments());
      else if (at.type !== "await") value = fieldOf(walk, value, at);
    }
  }
  return value;
}

function argumentsIn(walk: Walk, tree: SyntaxNode): ArgumentSyntax[] {
  const runs: SyntaxNode[][] = [[]];
  for (const token of tree.allChildren.slice(1, -1)) {
    if (token.type === ",") runs.push([]);
    else runs.at(-1)!.push(token);
  }
  const visit = (run: SyntaxNode[]): Expr =>
    run[0]!.type.startsWith("|") ? (readRun(walk, run), EXTERNAL) : readRun(walk, run);
  return runs
    .filter((run) => run.length > 0)
    .map((run) => ({ node: undefined, visit: () => walk.visitWith(() => visit(run), tree) }));
}
