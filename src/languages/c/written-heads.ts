/**
 * After `#define VERB(name) int name(void)`, `VERB(launch) { … }` defines `launch`. Where the macro is in another
 * file, each name that it may have given leads to the function, if the macro's definition bears that out.
 */
import { ref } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { defineFunction } from "../support/walk/functions";
import type { Walk } from "../support/walk/walk";
import { isKeyword, type Token } from "./tokens";

/** By file, since a name that is pasted together can be told only where the macro is at hand. */
const namings = new WeakMap<Walk, Map<string, Naming>>();

/** The pieces of the function's name: text, or the position of an argument. */
type Naming = { pieces: (string | number)[]; isStatic: boolean };

export function noteHeadMacro(walk: Walk, macro: string, parameters: string[], body: Token[]): void {
  const opening = openingOfLastGroup(body);
  let start = opening - 1;
  while (body[start - 1]?.text === "##") start -= 2;
  // A type comes before the name.
  if (start < 1 || body[opening - 1]!.kind !== "word" || isKeyword(body[opening - 1]!.text)) return;
  if (body[start - 1]!.kind !== "word" && body[start - 1]!.text !== "*") return;
  const pieces = body
    .slice(start, opening)
    .flatMap(({ text }) => (text === "##" ? [] : parameters.includes(text) ? parameters.indexOf(text) : text));
  const isStatic = body.some(({ text }) => text === "static");
  if (!namings.has(walk)) namings.set(walk, new Map());
  namings.get(walk)!.set(macro, { pieces, isStatic });
  if (pieces.length === 1 && typeof pieces[0] === "number")
    walk.declare({ kind: "variable", name: evidenceOf(macro, pieces[0]) });
}

/** What the grammar of C makes of such a definition, if the node is its body. Returns whether it was. */
export function defineWritten(walk: Walk, body: SyntaxNode): boolean {
  const whole = body.parent?.type === "function_definition" ? body.parent : undefined;
  const head = whole ?? body.previous;
  if (!head || !walk.isAtMemberLevel || walk.receiver || (!whole && head.type !== "expression_statement")) return false;
  const text = body.tree.source.slice(head.start, body.start).trim();
  const [, macro, list] = /^(\w+)\s*\(([\w\s,]*)\)$/.exec(text) ?? [];
  if (macro === undefined || isKeyword(macro)) return false;
  const args = list!.split(",").map((each) => each.trim());
  const known = knownName(walk, macro, args);
  const index = defineFunction(walk, {
    at: head.firstChild ?? head,
    name: known?.name ?? `${macro}(${args.join(",")})`,
    nodes: whole ? [whole] : [head, body],
    signature: text,
    isTest: /TEST/.test(macro),
    staysInParent: true,
    facts: { fileOnly: known?.fileOnly },
    parameters: [{ at: undefined, facts: { rest: "positional" } }],
    run: () => void walk.visit(body),
  });
  if (!known) declareWrittenNames(walk, index, macro, args);
  return true;
}

export function declareWrittenNames(walk: Walk, index: number, macro: string, args: readonly string[]): void {
  const known = knownName(walk, macro, args);
  const names = known ? [known] : args.map((name, position) => ({ name, onlyWith: evidenceOf(macro, position) }));
  for (const each of names)
    if (/^\w+$/.test(each.name)) walk.declare({ kind: "function", expandsTo: [ref(index)], ...each });
}

function knownName(walk: Walk, macro: string, args: readonly string[]): { name: string; fileOnly?: true } | undefined {
  const naming = namings.get(walk)?.get(macro);
  const name = naming?.pieces.map((piece) => (typeof piece === "string" ? piece : args[piece])).join("");
  return name ? { name, fileOnly: (naming!.isStatic && !/\.[hi]\w*$/.test(walk.path)) || undefined } : undefined;
}

function evidenceOf(macro: string, position: number): string {
  return `${macro} names by ${position}`;
}

function openingOfLastGroup(body: Token[]): number {
  if (body.at(-1)?.text !== ")") return -1;
  let depth = 0;
  return body.findLastIndex(({ text }) => (depth += Number(text === ")") - Number(text === "(")) === 0);
}
