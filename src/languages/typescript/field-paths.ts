import type { PathFinder } from "../support/fields";
import type { SyntaxNode } from "../support/syntax-tree";
import { propertyName } from "./syntax";

/** The field of each node that gives its name to what is written inside it. */
const NAMING_FIELDS: Record<string, string | undefined> = {
  pair: "key",
  property_signature: "name",
  method_signature: "name",
  variable_declarator: "name",
  required_parameter: "pattern",
  optional_parameter: "pattern",
};
const NAMES = new Set(["identifier", "property_identifier", "string", "number"]);
/** Literals and types that only these separate describe one value. */
const SAME_VALUE =
  /^(?:pair|object|array|object_type|property_signature|interface_body|enum_body|type_annotation|(?:union|intersection|array|parenthesized|readonly)_type|(?:parenthesized|ternary|binary|as|satisfies)_expression|\w+_statement|statement_block|(?:else|catch)_clause|switch_\w+)$/;

/** The first parameter's name is left out, so that a component's props read `Tag.label`. */
export const findFieldPath: PathFinder = (holder, isSymbol) => {
  const names: string[] = [];
  let origin: number | undefined;
  let node: SyntaxNode = holder;
  for (; !isSymbol(node); node = node.parent!) {
    const field = NAMING_FIELDS[node.type];
    const name = field === undefined ? undefined : node.field(field);
    if (name && isSymbol(name)) {
      node = name;
      break;
    }
    const isFirstParameter = field === "pattern" && node.parent!.firstChild!.row === node.row;
    if (name && NAMES.has(name.type) && !isFirstParameter) names.unshift(propertyName(name));
    if (origin === undefined && !SAME_VALUE.test(node.type)) origin = node.row;
  }
  return { symbolRow: node.row, names, origin: origin ?? node.row };
};
