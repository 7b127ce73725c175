import { EXTERNAL_TYPE, member, ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { typeFrom } from "./annotations";
import { calleeOf } from "./calls";
import { applyDecorators, DATACLASS_DECORATOR, decoratorsOf, outerNode } from "./decorators";
import type { Decorator, Walk } from "./walk";
import { finishOverloads } from "./functions";
import { dottedName, knownName, lastName } from "./known-names";
import { docstringOf } from "./literals";
import { definitionSignature } from "./signatures";
import { typeParametersOfBases, withTypeParameters } from "./type-parameters";
import { parseType, type TypeSyntax } from "./type-syntax";

/** Bases that give a class no members. */
const MARKER_BASES = new Set(["object", "Generic", "Protocol", "ABC"]);

/** The member that holds a class's metaclass. No source can spell it. */
export const METACLASS = "<metaclass>";

export function visitClass(walk: Walk, node: SyntaxNode): void {
  const name = node.field("name");
  if (!name) return;
  const decorators = decoratorsOf(walk, node);
  const index = walk.builder.declare({ kind: "class", name: name.text });
  const block = node.field("body");
  walk.builder.show(index, {
    kind: "class",
    at: name,
    nodes: [outerNode(node)],
    signature: definitionSignature(node),
    doc: docstringOf(block),
  });
  withTypeParameters(walk, node.field("type_parameters"), (typeParameters) => {
    const baseNames = walk.uncounted(() =>
      readBases(walk, index, node.field("superclasses")?.children ?? [], typeParameters),
    );
    const isEnum = baseNames.some((base) => /(?:Enum|^Flag|^IntFlag|Choices)$/.test(base));
    walk.within(index, { class: index, isEnum, decorators, returns: [] }, () => {
      walk.visitErrorsIn(node);
      walk.visit(block);
      finishOverloads(walk);
      if (walk.owner.structural && walk.names.current.bindings.has("__call__")) walk.owner.isCallable = true;
      const isNamedTuple = baseNames.includes("NamedTuple");
      const generatesInit = ({ known, arguments: options }: Decorator): boolean =>
        DATACLASS_DECORATOR.test(known) && !options.some(({ text }) => /^init\s*=\s*False$/.test(text));
      if (isNamedTuple || decorators.some(generatesInit)) {
        declareGeneratedInit(walk, name, block, isNamedTuple || !walk.owner.supertypes);
      }
    });
  });
  applyDecorators(walk, index, decorators);
  walk.names.bind(name.text, ref(index));
}

/** Describes the class's bases and returns their names. */
function readBases(walk: Walk, index: number, nodes: SyntaxNode[], typeParameters: Expr[] | undefined): string[] {
  const declaration = walk.builder.at(index);
  const written: TypeSyntax[] = [];
  const supertypes: TypeExpr[] = [];
  const names: string[] = [];
  for (const node of nodes) {
    if (node.type === "keyword_argument") {
      const value = node.field("value");
      if (!value || node.field("name")?.text !== "metaclass") walk.visit(value);
      else declareMetaclass(walk, index, value);
      continue;
    }
    const syntax = dottedName(node) || node.type === "subscript" ? parseType(node.text) : undefined;
    if (syntax?.form !== "name") {
      supertypes.push({ is: "named", name: walk.visit(node) });
      continue;
    }
    const known = knownName(walk, syntax.name);
    written.push(syntax);
    names.push(known ?? syntax.name);
    if (known === "Protocol") declaration.structural = true;
    if (MARKER_BASES.has(known ?? "")) continue;
    const type = baseType(walk, syntax, declaration.name, node);
    supertypes.push(type);
    if (type.is !== "named") continue;
    for (const hook of ["__init_subclass__", METACLASS])
      walk.builder.call("implicit", member(type.name, hook), lastName(node));
  }
  if (supertypes.length > 0) declaration.supertypes = supertypes;
  declaration.typeParameters = typeParameters ?? typeParametersOfBases(walk, written);
  return names;
}

function declareMetaclass(walk: Walk, owner: number, node: SyntaxNode): void {
  const metaclass = calleeOf(walk, node);
  walk.builder.call("implicit", metaclass, lastName(node));
  if (knownName(walk, dottedName(node)) !== "ABCMeta")
    walk.builder.declare({ kind: "variable", name: METACLASS, values: [metaclass] }, owner);
}

function baseType(
  walk: Walk,
  syntax: Extract<TypeSyntax, { form: "name" }>,
  className: string,
  at: SyntaxNode,
): TypeExpr {
  // A name is bound to all its definitions at once, so in `class A(A)` the earlier one has to be picked out.
  const earlier = syntax.name === className ? walk.definitionOf(className) : undefined;
  if (earlier) return { is: "named", name: earlier };
  const type = typeFrom(walk, syntax, syntax.args && at);
  return type.is === "named" ? type : EXTERNAL_TYPE;
}

/**
 * The `__init__` that a dataclass or named tuple is given.
 * @param positionsKnown false when inherited fields may come first
 */
function declareGeneratedInit(
  walk: Walk,
  at: SyntaxNode,
  block: SyntaxNode | undefined,
  positionsKnown: boolean,
): void {
  const { builder, names } = walk;
  if (names.current.bindings.has("__init__")) return;
  const owner = builder.owner;
  const init = builder.declare({ kind: "function", name: "__init__" });
  builder.at(init).parameters = (block?.children ?? []).flatMap(({ firstChild: assignment }) => {
    if (assignment?.type !== "assignment") return [];
    const type = assignment.field("type")?.text;
    const isField = type
      ? !/\b(?:ClassVar|KW_ONLY)\b/.test(type)
      : /^(?:attrs?\.)?(?:ib|attrib|field)\(/.test(assignment.field("right")?.text ?? "");
    const name = assignment.field("left")?.text ?? "";
    const field = isField ? names.sharedVariable(name) : undefined;
    if (field === undefined) return [];
    const value = assignment.field("right");
    const isPlain = !name.startsWith("_") && !/\b(?:init|alias|kw_only) ?=/.test(value?.text ?? "");
    const parameter = builder.declare(
      {
        kind: "parameter",
        name,
        type: builder.at(field).type,
        optional: true,
        namedOnly: !positionsKnown || undefined,
        ofField: isPlain ? (value ? "optional" : "required") : undefined,
      },
      init,
    );
    builder.assignField(owner, name, ref(parameter), builder.at(field).type);
    return parameter;
  });
  builder.inside(init, () =>
    walk.callMethod({ op: "self", class: owner }, ["__post_init__", "__attrs_post_init__"], at),
  );
}
