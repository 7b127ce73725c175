import { ANY_TYPE, EXTERNAL_TYPE, member, NULL_TYPE } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import type { Walk } from "./walk";
import { dottedName, knownName } from "./known-names";
import { withoutParentheses } from "./literals";
import { parseType, type TypeSyntax } from "./type-syntax";

const EXTERNAL_TYPES = new Set(
  "str int float bool bytes bytearray complex Literal LiteralString AnyStr Text TypeGuard TypeIs".split(" "),
);
/** Forms that say something of a name, and leave its type to their first argument. */
const QUALIFIERS = new Set(["Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar"]);

/**
 * The type that an annotation declares, or nothing where it says nothing.
 * @param calls takes the results of the calls in it
 */
export function annotation(walk: Walk, node: SyntaxNode | undefined, calls: Expr[] = []): TypeExpr | undefined {
  if (!node) return undefined;
  const { text } = node;
  if (text.includes("(")) visitCallsIn(walk, node, calls);
  const type = typeFrom(walk, parseType(text), node);
  return type.is === "any" ? undefined : type;
}

/** Calls in an annotation run like any other: `Annotated[User, Depends(load)]`. */
function visitCallsIn(walk: Walk, node: SyntaxNode, calls: Expr[]): void {
  walk.visitWith(() => {
    for (const child of node.children) {
      if (child.type === "call") calls.push(walk.visit(child));
      else visitCallsIn(walk, child, calls);
    }
  }, node);
}

/** @param at where the names count as read; left out for code that is also walked as a value */
export function typeFrom(walk: Walk, syntax: TypeSyntax, at?: SyntaxNode): TypeExpr {
  const convert = (part: TypeSyntax | undefined): TypeExpr => (part ? typeFrom(walk, part, at) : ANY_TYPE);
  if (syntax.form === "union") return unionType(syntax.of.map(convert));
  if (syntax.form !== "name") return ANY_TYPE;
  const { name, args = [] } = syntax;
  const [first, second] = args;
  const known = knownName(walk, name) ?? "";
  if (EXTERNAL_TYPES.has(known) || QUALIFIERS.has(known)) {
    // What decides no value is used all the same: `TypeGuard[Order]`, `Literal[Color.RED]`, `Annotated[int, Positive]`.
    for (const part of QUALIFIERS.has(known) ? args.slice(1) : args)
      if (!part.isQuoted || known.startsWith("Type")) convert(part);
    return QUALIFIERS.has(known) ? convert(first) : EXTERNAL_TYPE;
  }
  switch (known) {
    case "None":
    case "Never":
    case "NoReturn":
      return NULL_TYPE;
    case "Any":
    case "object":
    case "Unpack":
      return ANY_TYPE;
    case "Optional":
    case "Union":
      return first ? unionType(args.map(convert)) : ANY_TYPE;
    case "Self":
      return walk.body.class === undefined ? ANY_TYPE : { is: "self", class: walk.body.class };
    case "type":
    case "Type": {
      const of = convert(first);
      return of.is === "any" ? of : { is: "class", of };
    }
    case "Callable":
      return {
        is: "function",
        parameters: first?.form === "list" ? first.of.map(convert) : [],
        returns: convert(second),
      };
    case "tuple":
    case "Tuple":
      if (second?.form === "ellipsis") return libraryType("tuple", convert(first));
      if (first) return { is: "tuple", of: args.map(convert) };
  }
  const value = dottedValue(walk, name);
  if (at) walk.builder.access("read", value, spelling(name, at) ?? at);
  return first ? { is: "named", name: value, args: args.map(convert) } : { is: "named", name: value };
}

/** Where the last part of the dotted name first stands in the node. Nothing where it is quoted. */
function spelling(name: string, node: SyntaxNode): SyntaxNode | undefined {
  const { text } = node;
  let offset = text.indexOf(name);
  while (offset >= 0 && /\w/.test(`${text[offset - 1] ?? ""}${text[offset + name.length] ?? ""}`))
    offset = text.indexOf(name, offset + 1);
  const end = node.start + offset + name.length;
  let found: SyntaxNode | undefined = offset < 0 ? undefined : node;
  while (found && found.type !== "identifier") found = found.children.find((child) => child.end >= end);
  return found;
}

export function dottedValue(walk: Walk, dotted: string): Expr {
  const [root, ...rest] = dotted.split(".", MAX_NAME_PARTS);
  return rest.reduce(member, walk.names.use(root!));
}

/** Keeps a malformed name from nesting without bound. */
const MAX_NAME_PARTS = 32;

export function unionType(parts: TypeExpr[]): TypeExpr {
  const distinct = [...new Set(parts)].filter((part) => part !== NULL_TYPE);
  if (distinct.length === 0) return NULL_TYPE;
  return distinct.length === 1 ? distinct[0]! : { is: "union", of: distinct };
}

/** A generic class of the library summary. */
export function libraryType(name: string, ...args: TypeExpr[]): TypeExpr {
  return { is: "named", name: { op: "global", name }, args };
}

/** The type of what passes `isinstance` or `except` with these classes. Nothing when they are computed. */
export function instanceType(walk: Walk, classes: SyntaxNode | undefined): TypeExpr | undefined {
  const parts: TypeExpr[] = [];
  const pending = classes ? [classes] : [];
  for (const part of pending) {
    const node = withoutParentheses(part);
    if (node.type === "tuple" || node.type === "binary_operator") {
      for (const child of node.children) pending.push(child);
      continue;
    }
    if (node.type === "none") continue;
    const name = dottedName(node);
    if (!name || isLocalValue(walk, name.split(".", 1)[0]!)) return undefined;
    parts.push(typeFrom(walk, { form: "name", name }));
  }
  return parts.length > 0 && parts.every((part) => part.is !== "any") ? unionType(parts) : undefined;
}

function isLocalValue(walk: Walk, name: string): boolean {
  const scope = walk.scopeOf(name);
  return scope !== undefined && scope.kind !== "module" && walk.definitionOf(name)?.op !== "ref";
}
