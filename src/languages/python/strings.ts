import { EXTERNAL, UNKNOWN } from "../../model/expressions";
import type { Argument, Expr } from "../../model/facts";
import { joinedText, textConstant } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import type { Walk } from "./walk";
import { stringValue } from "./literals";

const PERCENT_FIELD = /%(?:\(\w+\))?[-#+ \d.]*[a-z]/;
/** With what a framework may put before it, as in `-height`. */
const FIELD_NAME = /^[-^=@]?[a-z_]\w{0,99}$/;
const BRACE_FIELD = /\{(\w*)[^{}]*\}/;

export function visitString(walk: Walk, node: SyntaxNode): Expr {
  const constant = stringValue(node);
  if (constant !== undefined && FIELD_NAME.test(constant))
    return { op: "external", text: constant, at: { line: node.line, column: node.column } };
  if (constant !== undefined) return textConstant(constant);
  const parts = node.children.map((part): string | Expr => {
    if (part.type === "string" || part.type === "format_specifier") return walk.visitWith(visitString, part);
    if (part.type === "string_content") return part.text.replace(/([{}])\1/g, "$1");
    if (part.type !== "interpolation" && part.type !== "format_expression") return "";
    const expression = part.field("expression");
    const conversion = part.field("type_conversion")?.text ?? (part.child("=") && "!r");
    const value = walk.visit(expression);
    walk.callMethod(value, methodsFor(conversion), expression ?? part);
    walk.visitWith(visitString, part.field("format_specifier"));
    return value;
  });
  return joinedText(parts);
}

/** `"/a/%s" % values`. */
export function percentFormatted(format: string, values: Expr): Expr {
  const items = values.op === "collection" ? values.items.map(({ value }) => value) : [values];
  const isPositional = values.op !== "collection" || values.class === "tuple";
  return joinedText(
    format
      .split(PERCENT_FIELD)
      .flatMap((text, at) => (at ? [(isPositional && items[at - 1]) || EXTERNAL, text] : text)),
  );
}

/** `"/a/{}".format(…)`, which turns its arguments into text as an f-string does. */
export function braceFormatted(walk: Walk, format: string, args: Argument[], at: SyntaxNode): Expr {
  const fields = [...format.matchAll(new RegExp(BRACE_FIELD, "g"))];
  const fill = (field: string, position: number): Expr => {
    const value = (args.find(({ name }) => name === field) ?? args[field === "" ? position : Number(field)])?.value;
    const [, path, conversion] = /^\{\w*([.[])?(!\w)?/.exec(fields[position]![0])!;
    if (value && !path) walk.callMethod(value, methodsFor(conversion), at);
    return value ?? UNKNOWN;
  };
  return joinedText(format.split(BRACE_FIELD).map((piece, at) => (at % 2 ? fill(piece, (at - 1) / 2) : piece)));
}

function methodsFor(conversion: string | undefined): string | string[] {
  return !conversion ? ["__format__", "__str__"] : conversion === "!s" ? "__str__" : "__repr__";
}

/** What a method of a string that was not written in place gives. Formatting leaves holes. */
export function textAfter(
  text: string,
  method: string,
  [argument]: readonly string[],
  hole: string,
): string | undefined {
  if (method === "format") return text.replace(new RegExp(BRACE_FIELD, "g"), hole);
  if (method === "__mod__") return text.replace(new RegExp(PERCENT_FIELD, "g"), hole);
  if (method === "lower") return text.toLowerCase();
  if (method === "upper") return text.toUpperCase();
  if (!/^[lr]?strip$/.test(method)) return undefined;
  const stripped = argument ?? " ";
  let [start, end] = [0, text.length];
  while (method !== "rstrip" && start < end && stripped.includes(text[start]!)) start++;
  while (method !== "lstrip" && start < end && stripped.includes(text[end - 1]!)) end--;
  return text.slice(start, end);
}
