/** Names and types. A pointer, a reference and an array have the type of what they lead to. */
import { ANY_TYPE, member, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import type { Parameter } from "../support/walk/functions";
import { primitiveType } from "../support/walk/uses";
import { MAX_NAME_PARTS, moduleNamed, type Walk } from "../support/walk/walk";

export interface Declarator {
  /** The declared name, which may be qualified. */
  name?: SyntaxNode;
  /** Where it declares a function, or a pointer to one. */
  signature?: SyntaxNode;
  isFunction: boolean;
  isIndirect: boolean;
}

export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  switch (node.type) {
    case "primitive_type":
      return primitiveType(node.text);
    case "sized_type_specifier":
      return primitiveType(/long|short|char/.exec(node.text)?.[0] ?? "unsigned");
    case "type_descriptor":
      return declaredType(walk, node.field("type"), readDeclarator(node.field("declarator"))) ?? ANY_TYPE;
    case "dependent_type":
      return walk.type(node.firstChild) ?? ANY_TYPE;
    case "struct_specifier":
    case "class_specifier":
    case "union_specifier":
    case "enum_specifier":
      return node.field("body") ? { is: "named", name: walk.visit(node) } : (walk.type(node.field("name")) ?? ANY_TYPE);
    default: {
      if (!/identifier$|^template_(?:type|method|function)$/.test(node.type)) return ANY_TYPE;
      const parts = partsOf(node);
      const name = walk.builder.access("read", nameValue(walk, node), parts.at(-1) ?? node);
      return { is: "named", name, args: templateArguments(walk, node) };
    }
  }
}

/** The names in `a::B<int>::c`. */
export function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  const plain = (part: SyntaxNode): SyntaxNode =>
    part.type.startsWith("template_") ? (part.field("name") ?? part) : part;
  for (; node?.type === "qualified_identifier" && parts.length < MAX_NAME_PARTS; node = node.field("name"))
    parts.push(...node.fields("scope").map(plain));
  if (node?.type === "nested_namespace_specifier") return node.children.flatMap(partsOf);
  return node ? [...parts, plain(node)] : parts;
}

export function spelling({ text }: SyntaxNode): string {
  return text.startsWith("operator") && !/^operator\w/.test(text)
    ? text.replace(/\s+(?=\W)|(?<=\w)\s*\(.*/gs, "")
    : text;
}

/** The summary has all of `std` at its top. */
export function nameValue(walk: Walk, node: SyntaxNode, names = partsOf(node).map(spelling)): Expr {
  const [first] = names;
  if (first === undefined) return UNKNOWN;
  if (first === "std") return names.slice(1).reduce(member, moduleNamed(first));
  if (node.text.startsWith("::")) return names.reduce(member, moduleNamed(""));
  return names.slice(1).reduce(member, walk.names.use(first));
}

export function templateArguments(walk: Walk, node: SyntaxNode | undefined): TypeExpr[] | undefined {
  while (node?.type === "qualified_identifier") node = node.field("name");
  return walk.types(node?.field("arguments")?.children);
}

/** Declarators read from the inside out, so the part nearest to the name says whether it is a function. */
export function readDeclarator(node: SyntaxNode | undefined): Declarator {
  const found: Declarator = { isFunction: false, isIndirect: false };
  for (let depth = 0; node && depth < MAX_NAME_PARTS; depth++) {
    const { type } = node;
    if (type === "operator_cast")
      return { ...found, name: node, signature: node.field("declarator"), isFunction: true };
    if (!type.endsWith("declarator") || type === "structured_binding_declarator") return { ...found, name: node };
    if (type.endsWith("function_declarator")) Object.assign(found, { signature: node, isFunction: true });
    else if (/pointer|array|reference/.test(type)) Object.assign(found, { isFunction: false, isIndirect: true });
    node =
      node.field("declarator") ??
      (/parenthesized|reference|attributed|variadic/.test(type)
        ? node.children.find((each) => !/qualifier|modifier/.test(each.type))
        : undefined);
  }
  return found;
}

/** The type of a variable, a parameter or a typedef. */
export function declaredType(
  walk: Walk,
  written: SyntaxNode | undefined,
  declarator: Declarator,
  base = walk.type(written),
): TypeExpr | undefined {
  if (declarator.signature) return { is: "function", parameters: [], returns: base ?? ANY_TYPE };
  return declarator.isIndirect && base?.is === "external" ? primitiveType(`${base.name}*`) : base;
}

export function parametersIn(walk: Walk, list: SyntaxNode | undefined): Parameter[] {
  return (list?.allChildren ?? []).flatMap((each): Parameter[] => {
    if (each.type === "..." || each.type === "variadic_parameter")
      return [{ at: undefined, facts: { rest: "positional" } }];
    if (each.type === "identifier") return [{ at: each }];
    if (!each.type.endsWith("parameter_declaration") || each.text === "void") return [];
    const [type, declarator] = [each.field("type"), readDeclarator(each.field("declarator"))];
    const isReference = each.text.includes("&") && !/[*[]/.test(each.text);
    const readType = (): TypeExpr | undefined =>
      declaredType(walk, type, { ...declarator, isIndirect: declarator.isIndirect && !isReference });
    const facts: Parameter["facts"] = each.type.startsWith("variadic")
      ? { rest: "positional" }
      : each.field("declarator")?.text.startsWith("&&")
        ? { takesTemporary: true }
        : undefined;
    return [{ at: declarator.name, type, readType, defaultValue: each.field("default_value"), facts }];
  });
}
