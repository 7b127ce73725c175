/** Where a literal or a function is put, so that the resolver can ask which type is wanted there. */
import type { Slot, TypeExpr, WrittenRecord } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { propertyName } from "./syntax";
import { typed } from "./values";
import type { Position, Walk } from "./walk";

/** What the libraries behind JSX call a function of its props. */
const COMPONENT_TYPES = /^(?:FC|VFC|FunctionComponent|ComponentType|NextPage)$/;

export function slotOf({ slot, expected }: Position): Slot | undefined {
  return slot ?? (expected && { holds: typed(asFunctionOfProps(expected) ?? expected) });
}

export function within(slot: Slot | undefined, step: Extract<Slot, { step: string }>["step"]): Slot | undefined {
  return slot && { within: slot, step };
}

export function memberSlot(slot: Slot | undefined, member: string): Slot | undefined {
  return slot && { within: slot, member };
}

/** Notes that the keys name members of what the slot wants. */
export function noteKeys(
  walk: Walk,
  slot: Slot | undefined,
  nodes: readonly SyntaxNode[],
  details: Pick<WrittenRecord, "kind" | "isLoose">,
): void {
  const keys = nodes
    .filter(({ type }) => type !== "computed_property_name")
    .map((node) => ({ name: propertyName(node), line: node.line, column: node.column }));
  if (slot && keys.length > 0) walk.builder.addRecord({ slot, keys, ...details }, nodes[0]!.parent!.parent!);
}

function asFunctionOfProps(type: TypeExpr): TypeExpr | undefined {
  if (type.is !== "named" || !type.args || (type.name.op !== "global" && type.name.op !== "member")) return undefined;
  const parameters = type.args.slice(0, 1);
  return COMPONENT_TYPES.test(type.name.name) ? { is: "function", parameters, returns: { is: "external" } } : undefined;
}
