import { EXTERNAL, member, ref, union } from "../../model/expressions";
import type { CollectionItem, Expr, Slot } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { assignExport } from "./commonjs";
import { memberNameOf } from "./expressions";
import { docTypesOf } from "./jsdoc-types";
import { destructure } from "./patterns";
import { holderOf, inherit, memberOwner, prototypeType, replacePrototype } from "./prototypes";
import { assignedValue, isFunctionExpression, prototypeOwner, unwrap, wholeStatement } from "./syntax";
import { CONSTRUCTOR } from "./traits";
import { dottedName, isOpaque } from "./values";
import { type Naming, type Position, receiverOf, type Walk } from "./walk";

const LOGICAL_ASSIGNMENTS = new Set(["||=", "&&=", "??="]);

export function evaluateAssignment(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const [left, right] = [node.field("left"), node.field("right")];
  if (!left || !right) return walk.visit(left ?? right);
  const target = unwrap(left);
  if (target.type.endsWith("_pattern")) {
    const value = walk.visit(right);
    destructure(walk, target, value, (part, partValue) => assignTo(walk, part, () => partValue));
    return value;
  }
  return (
    assignExport(walk, node, target, right, position) ??
    assignToHolder(walk, node, target, right, position) ??
    assignTo(walk, target, (receiver) =>
      walk.visit(right, { receiver, ...position, slot: slotAt(walk, target, right) }),
    )
  );
}

function slotAt(walk: Walk, target: SyntaxNode, value: SyntaxNode): Slot | undefined {
  const holds = value.type === "object" || value.type === "array" ? dottedName(walk, target) : undefined;
  return holds && { holds };
}

export function evaluateCompoundAssignment(walk: Walk, node: SyntaxNode): Expr {
  const left = node.field("left") ?? node.field("argument");
  if (!left) return EXTERNAL;
  const target = unwrap(left);
  if (!LOGICAL_ASSIGNMENTS.has(node.field("operator")?.type ?? "")) {
    walk.builder.access("write", walk.visit(target), target.field("property") ?? target);
    walk.visit(node.field("right"));
    return EXTERNAL;
  }
  walk.builder.countDecisions();
  const before = dottedName(walk, target);
  const value = walk.names.branch(() => assignTo(walk, target, () => walk.visit(node.field("right"))));
  return before ? union([walk.builder.access("read", before, target), value]) : value;
}

/**
 * Assigns to a name, member or subscript.
 * @param walkValue runs after the target's own parts, and is told what `this` would be in a function assigned there
 */
export function assignTo(walk: Walk, target: SyntaxNode, walkValue: (receiver?: Position["receiver"]) => Expr): Expr {
  const { builder, names } = walk;
  const object = target.field("object");
  if (!object) {
    const value = walkValue();
    names.assign(target.text, value);
    return value;
  }
  const of = walk.visit(object);
  const name = memberNameOf(target);
  if (name === undefined) {
    walk.visit(target.field("index"));
    const holder = holderOf(walk, object);
    const value = walkValue(holder && receiverOf(memberOwner(walk, holder), holder.isStatic));
    addToContainer(walk, object, "Array", { slot: 0, value });
    return value;
  }
  const owner = unwrap(object).type === "this" ? walk.receiver.class : undefined;
  const value = walkValue(owner === undefined ? undefined : walk.receiver);
  builder.access("write", member(of, name), target.field("property") ?? target);
  if (owner === undefined) builder.assignMember(of, name, value, target.field("property"));
  else {
    const type = docTypesOf(walk, [wholeStatement(target.parent!)])?.type;
    builder.assignField(owner, name, value, type, walk.isJavaScript ? target.field("property") : undefined);
  }
  return value;
}

/** Notes that the item was put into the variable or member that the node names. */
export function addToContainer(walk: Walk, container: SyntaxNode, className: string, item: CollectionItem): void {
  if (isOpaque(item.value)) return;
  const added: Expr = { op: "collection", class: className, items: [item], added: true };
  const node = unwrap(container);
  if (node.type === "identifier") return walk.names.addTo(node.text, added);
  const [object, name] = [node.field("object"), memberNameOf(node)];
  if (!object) return;
  if (name === undefined) {
    if (!walk.builder.enter(object)) return;
    addToContainer(walk, object, "Array", { slot: 0, value: added });
    return walk.builder.leave();
  }
  if (object.type === "this" && walk.receiver.class !== undefined) {
    return walk.builder.assignField(walk.receiver.class, name, added);
  }
  const of = dottedName(walk, object);
  if (of) walk.builder.assignMember(of, name, added);
}

/** `app.use = function () {}` and `Class.prototype.x = …` declare members, where this file made the object. */
function assignToHolder(
  walk: Walk,
  node: SyntaxNode,
  target: SyntaxNode,
  right: SyntaxNode,
  position: Position,
): Expr | undefined {
  const object = target.field("object");
  const holder = object && holderOf(walk, object);
  const name = holder && memberNameOf(target);
  if (!holder || name === undefined) return undefined;
  const { builder } = walk;
  const { declaration, isStatic } = holder;
  const isPrototype = prototypeOwner(object) !== undefined;
  if (name === "prototype" && isStatic) return replacePrototype(walk, declaration, unwrap(right));
  if (isPrototype && name === CONSTRUCTOR) return walk.visit(right);
  if (isPrototype && name === "__proto__") {
    inherit(walk, declaration, prototypeType(walk, right));
    return EXTERNAL;
  }
  // Inside a function, an assignment to something made elsewhere replaces a member rather than defining it.
  const isDefinition = !walk.frame || builder.at(declaration).parent === builder.owner;
  if (!isFunctionExpression(assignedValue(right)) || !isDefinition) {
    if (!isPrototype) return undefined;
    const value = walk.visit(right, position);
    builder.assignField(declaration, name, value);
    return value;
  }
  const owner = memberOwner(walk, holder);
  const at = target.field("property") ?? target;
  const own: Naming = { name, at, nodes: [wholeStatement(node)], kind: "method", memberOf: owner, isStatic };
  const value = walk.visit(right, { naming: own, receiver: receiverOf(owner, isStatic), ...position });
  if (position.naming) builder.assignField(owner, name, value);
  if (owner !== declaration) builder.assignMember(ref(declaration), name, value);
  return value;
}
