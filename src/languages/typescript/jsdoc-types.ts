/** The types that JavaScript gives in JSDoc comments. */
import { ANY_TYPE, EXTERNAL_TYPE, member, ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { docOf } from "./docs";
import { builtInType, declareTypeParameter, unionType } from "./types";
import { libraryType, typeOf } from "./values";
import type { Walk } from "./walk";

interface DocTypes {
  parameters: Map<string, TypeExpr>;
  returns?: TypeExpr;
  type?: TypeExpr;
}

/** Types with braces of their own are left out, and say nothing. */
const TAG = /@(param|arg|argument|returns?|type)\s*\{([^{}]{1,300})\}(?:[ \t]*\[?([\w$.]+))?/g;
const TEMPLATE = /@template[ \t]+(?:\{[^{}]*\}[ \t]*)?([\w$]+(?:, *[\w$]+)*)/g;
const TYPEDEF = /@typedef\s*\{([^{}]{1,300})\}\s*([\w$]+)/g;
const TOKEN = /import\(\s*["'][^"']*["']\s*\)|"[^"]*"|'[^']*'|[\w$]+|\[\]|\.<|\.\.\.|\S/g;
const PRIMITIVE = /^(?:string|number|boolean|symbol|bigint|true|false)$|^["'\d]/i;

export function docTypesOf(walk: Walk, nodes: SyntaxNode[]): DocTypes | undefined {
  const doc = walk.isJavaScript ? docOf(nodes) : undefined;
  if (!doc?.includes("{")) return undefined;
  const types: DocTypes = { parameters: new Map() };
  walk.names.within("block", () => {
    for (const [, names] of doc.matchAll(TEMPLATE))
      for (const name of names!.split(/, */)) declareTypeParameter(walk, name);
    for (const [, tag, text, name] of doc.matchAll(TAG)) {
      const type = parseType(walk, text!);
      if (type.is === "any") continue;
      if (tag === "type") types.type = type;
      else if (tag!.startsWith("return")) types.returns = type;
      else if (name) types.parameters.set(name, type);
    }
  });
  return types;
}

/** Binds the names that `@typedef {import("./a").A} A` gives at the top level. */
export function defineTypedefs(walk: Walk, root: SyntaxNode): void {
  if (!root.tree.source.includes("@typedef")) return;
  for (const comment of root.allChildren.filter(({ type }) => type === "comment")) {
    for (const [, text, name = ""] of comment.text.matchAll(TYPEDEF)) {
      walk.bind(name, ref(walk.builder.declare({ kind: "typeAlias", name, type: parseType(walk, text!) })));
    }
  }
}

/** Reads names, imports, unions, arrays and generics. Anything else is `any`. */
function parseType(walk: Walk, text: string): TypeExpr {
  const tokens = text.match(TOKEN) ?? [];
  let at = 0;
  const take = (...choices: string[]): boolean => choices.includes(tokens[at] ?? "") && ++at > 0;

  const readUnion = (): TypeExpr => {
    const parts = [readPart()];
    while (take("|", "&")) parts.push(readPart());
    return parts.includes(ANY_TYPE) ? ANY_TYPE : unionType(parts);
  };
  const readPart = (): TypeExpr => {
    take("?", "!");
    let type = take("(") ? readGroup() : take("typeof") ? typeOf(readName()) : readNamed();
    while (take("[]")) type = libraryType("Array", type);
    take("=", "?");
    return type;
  };
  const readGroup = (): TypeExpr => {
    const type = readUnion();
    return take(")") ? type : ANY_TYPE;
  };
  const readName = (): Expr => {
    const first = tokens[at++] ?? "";
    const specifier = /^import\(\s*.(.*).\s*\)$/.exec(first.replace(/\s+\)$/, ")"))?.[1];
    let name: Expr = specifier === undefined ? walk.useType(first) : { op: "module", specifier };
    while (take(".")) name = member(name, tokens[at++] ?? "");
    return name;
  };
  const readNamed = (): TypeExpr => {
    const first = tokens[at] ?? "";
    const name = readName();
    if (PRIMITIVE.test(first)) return EXTERNAL_TYPE;
    if (!/^[\w$]/.test(first) || first === "function" || first === "this") return ANY_TYPE;
    let args: TypeExpr[] | undefined;
    if (take("<", ".<")) {
      args = [readUnion()];
      while (take(",")) args.push(readUnion());
      take(">");
    }
    if (first === "Object" && args) return libraryType("Record", ...args);
    // A bare `Array` says less than what flows in.
    if (!args && (first === "Array" || first === "Promise")) return ANY_TYPE;
    return builtInType(first, args) ?? { is: "named", name, args };
  };

  const type = readUnion();
  return at === tokens.length ? type : ANY_TYPE;
}
