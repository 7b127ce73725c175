import { member, ref, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { annotation, unionType } from "./annotations";
import { addInto, elementOf, entriesFrom } from "./containers";
import type { Walk } from "./walk";
import { notePublicNames } from "./imports";
import { dottedName, knownNameOf } from "./known-names";
import { constantPrefix, constantSuffix, withoutParentheses } from "./literals";
import { OPERATOR_NAMES } from "./operators";
import { notePlugins } from "./pytest";
import { assignName, assignTo, showVariable } from "./targets";
import { withTypeParameters } from "./type-parameters";

/** Subscripting one of these makes a type, not an item. */
const TYPE_CONSTRUCTORS = new Set(
  `Union Optional Callable Literal Annotated Type Tuple List Dict Set FrozenSet Sequence Mapping MutableMapping Iterable
  Iterator Awaitable Coroutine Generator type tuple list dict set frozenset`.split(/\s+/),
);

export function visitAssignment(walk: Walk, node: SyntaxNode): Expr | void {
  const targets = [node.field("left")];
  let right = node.field("right");
  for (; right?.type === "assignment"; right = right.field("right")) targets.push(right.field("left"));
  const { parent } = node;
  const statement = parent?.type === "expression_statement" ? parent : node;
  const typeNode = node.field("type");
  const name = targets.length === 1 && targets[0]?.type === "identifier" ? targets[0] : undefined;
  if (name && right && declaresType(walk, name, typeNode, right, statement)) return;
  if (name?.text === "__all__") notePublicNames(walk, right, "replace");
  if (name?.text === "pytest_plugins") notePlugins(walk, right);

  if (name) noteAffixes(walk, name.text, right);
  const type = annotation(walk, typeNode);
  let value = right && walk.visit(right);
  if (value && name && walk.body.isEnum && !name.text.startsWith("_")) {
    value = { op: "typed", type: { is: "named", name: ref(walk.builder.owner) } };
  }
  for (const target of targets) assignTo(walk, target, value, { type, statement });
  return value;
}

/** Declares a type variable or alias, if that is what the assignment makes. */
function declaresType(
  walk: Walk,
  name: SyntaxNode,
  typeNode: SyntaxNode | undefined,
  right: SyntaxNode,
  statement: SyntaxNode,
): boolean {
  const maker = right.type === "call" ? knownNameOf(walk, right.field("function")) : undefined;
  if (maker === "TypeVar" || maker === "ParamSpec" || maker === "TypeVarTuple" || maker === "NewType") {
    walk.visit(right);
    const bounds = (right.field("arguments")?.children.slice(1) ?? []).flatMap((argument) => {
      if (argument.type !== "keyword_argument") return annotation(walk, argument) ?? [];
      return argument.field("name")?.text === "bound" ? (annotation(walk, argument.field("value")) ?? []) : [];
    });
    const type = bounds.length > 0 ? unionType(bounds) : undefined;
    declareType(walk, maker === "NewType" ? "typeAlias" : "typeParameter", name, type, statement);
    return true;
  }
  const isAlias = typeNode
    ? knownNameOf(walk, typeNode.firstChild) === "TypeAlias"
    : walk.owner.kind !== "function" && isTypeExpression(walk, right);
  if (!isAlias) return false;
  // `Alias: TypeAlias = Class` can be called too, so it stays a variable.
  if (dottedName(right)) assignName(walk, name, walk.visit(right), { statement });
  else {
    const calls: Expr[] = [];
    walk.builder.annotate(declareType(walk, "typeAlias", name, annotation(walk, right, calls), statement), calls);
  }
  return true;
}

function isTypeExpression(walk: Walk, expression: SyntaxNode): boolean {
  const isTypePart = (part: SyntaxNode | undefined): boolean =>
    part?.type === "none" ||
    (part?.type === "subscript" && TYPE_CONSTRUCTORS.has(knownNameOf(walk, part.field("value")) ?? ""));
  // Flags and sets are joined by `|` too, but their names are not written like those of classes.
  const isClassName = (part: SyntaxNode | undefined): boolean =>
    /(?:^|\.)(?:_?[A-Z]+[a-z][^._]*|str|int|float|bytes|bool)$/.test(dottedName(part) ?? "");
  let node: SyntaxNode | undefined = withoutParentheses(expression);
  if (node.type !== "binary_operator") return node.type === "subscript" && isTypePart(node);
  const parts: (SyntaxNode | undefined)[] = [];
  for (; node?.field("operator")?.type === "|"; node = node.field("left")) parts.push(node.field("right"));
  return [...parts, node].every((part) => isTypePart(part) || isClassName(part));
}

function declareType(
  walk: Walk,
  kind: "typeAlias" | "typeParameter",
  name: SyntaxNode,
  type: TypeExpr | undefined,
  statement: SyntaxNode,
): number {
  const declaration = walk.builder.declare({ kind, name: name.text, type });
  walk.names.bind(name.text, ref(declaration));
  if (walk.owner.kind !== "function") showVariable(walk, declaration, name, statement);
  return declaration;
}

export function visitTypeAlias(walk: Walk, node: SyntaxNode): void {
  const left = node.field("left")?.firstChild;
  const name = left?.type === "generic_type" ? left.firstChild : left;
  // The grammar takes `type(x).name = value` for an alias.
  if (name?.type !== "identifier") return assignTo(walk, left, walk.visit(node.field("right")));
  const alias = walk.builder.at(declareType(walk, "typeAlias", name, undefined, node));
  withTypeParameters(walk, left!.child("type_parameter"), (typeParameters) => {
    const calls: Expr[] = [];
    alias.type = annotation(walk, node.field("right"), calls);
    if (calls.length > 0) alias.annotations = calls;
    alias.typeParameters = typeParameters;
  });
}

/** `x += y` nearly always leaves `x` of the class it had, so the target keeps its value. */
export function visitAugmentedAssignment(walk: Walk, node: SyntaxNode): void {
  const [left, operator, right] = [node.field("left"), node.field("operator"), node.field("right")];
  if (left?.text === "__all__") notePublicNames(walk, right, "add");
  const target = walk.visit(left);
  const value = walk.visit(right);
  if (!left || !operator) return;
  const name = OPERATOR_NAMES.get(operator.type.slice(0, -1));
  walk.callMethod(target, [`__i${name}__`, `__${name}__`], operator, value);
  if (left.type === "attribute") walk.builder.access("write", target, left.field("attribute") ?? left);
  if (target.op === "index") walk.callMethod(target.of, "__setitem__", left, UNKNOWN, target);
  if (value.op === "external") return;
  if (name === "add") addInto(walk, target, "list", [{ slot: 0, value: elementOf(value) }]);
  if (name === "or") addInto(walk, target, "dict", entriesFrom([{ value }]));
}

export function visitWalrus(walk: Walk, node: SyntaxNode): Expr {
  const value = walk.visit(node.field("value"));
  let scope = walk.names.current;
  while (scope.kind === "block") scope = scope.parent!;
  assignTo(walk, node.field("name"), value, { scope });
  return value;
}

export function visitDeletion(walk: Walk, node: SyntaxNode): void {
  for (const target of node.children) {
    if (target.type === "subscript") {
      const container = walk.visit(target.field("value"));
      walk.callMethod(
        container,
        "__delitem__",
        target,
        ...target
          .fields("subscript")
          .slice(0, 1)
          .map((key) => walk.visit(key)),
      );
    } else if (target.type === "attribute") {
      const name = target.field("attribute") ?? target;
      walk.builder.access("write", member(walk.visit(target.field("object")), name.text), name, { deletes: true });
    } else if (target.type !== "identifier") walk.visitWith(visitDeletion, target);
  }
}

export function visitOuterNames(walk: Walk, node: SyntaxNode): void {
  if (walk.owner.kind === "module") return;
  const kind = node.type === "global_statement" ? "global" : "nonlocal";
  for (const name of node.children) (walk.body.outerNames ??= new Map()).set(name.text, kind);
}

function noteAffixes({ body }: Walk, name: string, value: SyntaxNode | undefined): void {
  const prefix = constantPrefix(value);
  if (prefix) (body.affixes ??= new Map()).set(name, { prefix, suffix: constantSuffix(value) });
  else body.affixes?.delete(name);
}
