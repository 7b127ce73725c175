import { ANY_TYPE, member } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { awaited } from "../support/values";
import { show } from "../support/walk/definitions";
import { type Handler, moduleNamed, type Walk } from "../support/walk/walk";
import { isKeyword, type Token, tokenize } from "./tokens";
import { noteHeadMacro } from "./written-heads";

export const PREPROCESSOR: Record<string, Handler> = {
  preproc_include(walk, node) {
    const specifier = node.field("path")?.text ?? "";
    if (/^["<]/.test(specifier)) walk.builder.addImport(node, { specifier });
  },
  "preproc_def preproc_function_def"(walk, node) {
    const at = node.field("name");
    // Macros know no scopes.
    if (at) walk.within({ index: 0, path: "" }, undefined, () => define(walk, node, at));
  },
};

/** What a source file defines stays in it. What a header defines is seen wherever it may be included. */
export function staysInFile(walk: Walk): true | undefined {
  return /\.c(?:c|pp|xx)?$/i.test(walk.path) || undefined;
}

function define(walk: Walk, node: SyntaxNode, at: SyntaxNode): void {
  const [list, body] = [node.field("parameters"), node.field("value")];
  const own = new Set(list?.children.map(({ text }) => text));
  const tokens = tokenize(body?.text ?? "", { inMacro: true });
  const isName = (index: number): boolean => {
    const { kind, text } = tokens[index]!;
    const isMember = /^(?:\.|->|##|::)$/.test(tokens[index - 1]?.text ?? "");
    return kind === "word" && !isKeyword(text) && !own.has(text) && text !== at.text && !isMember;
  };
  // `(name)(…)` calls the function though a macro has its name.
  const isCalled = (index: number): boolean =>
    tokens[index + 1]?.text === "(" ||
    (tokens[index - 1]?.text === "(" && tokens[index + 1]?.text === ")" && tokens[index + 2]?.text === "(");
  const called = tokens.flatMap((token, index) => {
    const callee = isCalled(index) && token.kind === "word" && calleeAt(walk, tokens, index, isName);
    return callee ? [{ ...token, callee }] : [];
  });
  const shared = { name: at.text, fileOnly: staysInFile(walk) };
  if (!list && tokens.length === 1 && isName(0))
    return void walk.declare({ kind: "variable", ...shared, values: [walk.names.unbound(tokens[0]!.text)] });
  if (!list) declareOpenedNamespaces(walk, node.tree.source, tokens);
  const signature = `#define ${at.text}${list?.text ?? ""}`;
  if (!list)
    return void show(walk, walk.declare({ kind: "variable", ...shared, values: [{ op: "external" }] }), "variable", {
      at,
      nodes: [node],
      signature,
    });
  noteHeadMacro(walk, at.text, [...own], tokens);
  const expandsTo = [...new Map(called.map(({ text, callee }) => [text, callee])).values()];
  const index = walk.declare({ kind: "function", ...shared, type: ANY_TYPE, expandsTo });
  walk.builder.at(index).parameters = [
    walk.builder.declare({ kind: "parameter", name: "", rest: "positional" }, index),
  ];
  show(walk, index, "function", { at, nodes: [node], signature, distinctions: ["macro"] });
  walk.builder.inside(index, () => {
    for (const { text: name, start, callee } of called) {
      const offset = body!.start + start;
      walk.builder.call(
        "call",
        callee,
        { line: node.tree.lineAt(offset), column: node.tree.columnAt(offset) },
        { name },
      );
    }
  });
}

/**
 * Macros are not expanded, so what stands in a namespace that one opens is read as standing outside it. The namespace's
 * name therefore leads to both places, and what is written out in it needs no prefix.
 */
function declareOpenedNamespaces(walk: Walk, source: string, tokens: Token[]): void {
  tokens.forEach(({ text, kind }, index) => {
    if (kind !== "word" || tokens[index - 1]?.text !== "namespace" || tokens[index + 1]?.text !== "{") return;
    // The name may be a macro too, so that users can choose another.
    const name = (/^\w+$/.test(text) && new RegExp(`define[ \t]+${text}[ \t]+(\\w+)`).exec(source)?.[1]) || text;
    walk.declare({ kind: "variable", name, fileOnly: staysInFile(walk), values: [moduleNamed(name), moduleNamed("")] });
    (walk.builder.at(0).sharedOpens ??= []).push(moduleNamed(name));
  });
}

/** What the word before a bracket calls: a function, a method of a global, or the class that declares it a variable. */
function calleeAt(walk: Walk, tokens: Token[], index: number, isName: (index: number) => boolean): Expr | undefined {
  const named = (at: number): Expr | undefined =>
    at >= 0 && isName(at) ? walk.names.unbound(tokens[at]!.text) : undefined;
  if (walk.path.endsWith(".c")) return named(index);
  const before = tokens[index - 1]?.text ?? "";
  if (!/^(?:\.|->|::)$/.test(before))
    return (/^[A-Z]+[a-z]/.test(before) ? named(index - 1) : undefined) ?? named(index);
  const owner = named(index - 2);
  return owner && member(before === "->" ? awaited(owner) : owner, tokens[index]!.text);
}
