import { ANY_TYPE, EXTERNAL_TYPE, NULL_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import type { TypeParameter } from "../support/walk/definitions";
import { ARRAY } from "../support/walk/functions";
import { primitiveType } from "../support/walk/uses";
import { childrenOfType, setOf, type Walk } from "../support/walk/walk";
import { partsOf, pathValue } from "./paths";

/** Methods and fields are looked up through these, so each stands for what it holds. */
export const POINTERS = setOf(
  "Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop LazyLock Lazy",
);
/** Bounds that add no method worth finding, and would only make the others less certain. */
const MARKERS = /^(?:Send|Sync|Sized|Unpin|Copy|Clone|Debug|Eq|PartialEq|Hash|Default)$/;

export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  const inner = (part: SyntaxNode | undefined): TypeExpr => walk.type(part) ?? ANY_TYPE;
  switch (node.type) {
    case "primitive_type":
      return primitiveType(node.text);
    case "unit_type":
    case "never_type":
      return EXTERNAL_TYPE;
    case "reference_type":
    case "pointer_type":
    case "type_binding":
    case "qualified_type":
    case "higher_ranked_trait_bound":
      return inner(node.field("type"));
    case "dynamic_type":
    case "abstract_type":
      return inner(node.field("trait"));
    case "bracketed_type":
      return inner(node.firstChild);
    case "bounded_type":
      return inner(boundsIn(node)[0]);
    case "array_type":
      return libraryType(ARRAY, inner(node.field("element")));
    case "tuple_type":
      return node.children.length === 1 ? inner(node.firstChild) : { is: "tuple", of: node.children.map(inner) };
    case "function_type": {
      const parameters = (node.field("parameters")?.children ?? []).map((each) => inner(each.field("type") ?? each));
      return { is: "function", parameters, returns: walk.type(node.field("return_type")) ?? NULL_TYPE };
    }
    default:
      return /identifier$|^generic_type/.test(node.type) ? named(walk, node) : ANY_TYPE;
  }
}

export function typeArgumentsOf(walk: Walk, node: SyntaxNode | undefined): TypeExpr[] | undefined {
  return walk.types(node?.field("type_arguments")?.children.filter(({ type }) => type !== "lifetime"));
}

export function boundsIn(list: SyntaxNode | undefined): SyntaxNode[] {
  return (list?.children ?? []).filter(
    ({ type, text }) => !/^(?:lifetime|removed_trait_bound)$/.test(type) && !MARKERS.test(text),
  );
}

export function typeParametersOf(item: SyntaxNode): TypeParameter[] {
  const predicates = item.child("where_clause")?.children ?? [];
  return childrenOfType(item.field("type_parameters"), "type_parameter").map((each) => {
    const at = each.field("name");
    const bounding = [each, ...predicates.filter((predicate) => predicate.field("left")?.text === at?.text)];
    return { at, bounds: bounding.flatMap((holder) => boundsIn(holder.field("bounds"))) };
  });
}

/** The key under which an associated type is bound inside its trait or `impl`. */
export function associated(name: string): string {
  return `Self::${name}`;
}

function named(walk: Walk, node: SyntaxNode): TypeExpr {
  const parts = partsOf(node);
  const names = parts.map(({ text }) => text);
  const [last = "", args] = [names.at(-1), typeArgumentsOf(walk, node)];
  if (last === "_") return ANY_TYPE;
  if (last === "Self") return walk.receiver ? { is: "self", class: walk.receiver.index } : ANY_TYPE;
  if (names[0] === "Self")
    return walk.bound(associated(last)) ? { is: "named", name: walk.names.use(associated(last)) } : ANY_TYPE;
  const parameter = walk.bound(names[0] ?? "");
  if (parameter?.kind === "typeParameter" && names.length > 1) return ANY_TYPE;
  // A closure learns its parameters' types from the bound.
  if (parameter?.type?.is === "function") return parameter.type;
  if (args && POINTERS.has(last)) return args[0]!;
  const name = walk.builder.access("read", pathValue(walk, names), parts.at(-1) ?? node);
  if (args && /^(?:Index|FxHash|AHash)Map$/.test(last)) return libraryType("HashMap", ...args);
  // Nearly every crate has an alias of this name for its own errors.
  return args && last === "Result" ? libraryType(last, ...args) : { is: "named", name, args };
}
