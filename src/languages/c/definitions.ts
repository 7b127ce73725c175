import { ref } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf } from "../support/values";
import { declareHidden, defineAlias, defineType, defineVariable, inNamespace } from "../support/walk/definitions";
import { defineLambda } from "../support/walk/functions";
import { positional, skip } from "../support/walk/uses";
import { type Handler, moduleNamed, type Walk } from "../support/walk/walk";
import { isConstant, leadsToConstant, noteConstness, noteItemOf } from "./constness";
import { constructAs, initialize } from "./expressions";
import { func, hasSpecifier, isFileOnly, templateAround } from "./functions";
import { heldByValue, makeFrom, noteInferred, noteObject } from "./objects";
import { staysInFile } from "./preprocessor";
import { type Declarator, declaredType, nameValue, parametersIn, partsOf, readDeclarator } from "./types";
import { defineWritten } from "./written-heads";

const ITERATOR = /::\s*(?:const_)?(?:reverse_)?iterator$/;

export const DEFINITIONS: Record<string, Handler> = {
  // A friend that is written out here is no symbol, so its calls count as the class's.
  friend_declaration(walk, node) {
    const written = node.child("function_definition");
    const { signature } = readDeclarator(written?.field("declarator"));
    const run = (): void => void walk.visit(written!.field("body"));
    if (signature) defineLambda(walk, { parameters: parametersIn(walk, signature.field("parameters")), run }, {});
  },
  "attribute_specifier attribute_declaration static_assert_declaration concept_definition": skip,
  template_declaration: (walk, node) =>
    void walk.visitAll(node.children.filter(({ type }) => !/^template_parameter_list|^requires/.test(type))),
  namespace_definition(walk, node) {
    const names = node.child("inline") ? [] : partsOf(node.field("name")).map(({ text }) => text);
    inNamespace(walk, names, () => walk.visit(node.field("body")));
  },
  namespace_alias_definition(walk, node) {
    const [name, target] = node.children;
    if (name && target && walk.isAtMemberLevel) walk.importAs(name.text, nameValue(walk, target));
  },
  using_declaration(walk, node) {
    const target = node.children.at(-1);
    if (!target || target.text === "std") return;
    const [names, value] = [partsOf(target).map(({ text }) => text), nameValue(walk, target)];
    if (node.child("namespace")) for (const opened of [moduleNamed(names.join(".")), value]) walk.open(opened);
    else if (!walk.isAtMemberLevel) walk.bindLocal(names.at(-1)!, value);
    else if (!walk.receiver) walk.importAs(names.at(-1)!, value);
  },
  alias_declaration(walk, node) {
    const at = node.field("name");
    if (at) defineAlias(walk, at, templateAround(node).typeParameters, () => walk.type(node.field("type")));
  },
  "struct_specifier class_specifier union_specifier enum_specifier": (walk, node) =>
    node.field("body") ? type(walk, node) : undefined,
  translation_unit(walk, node) {
    for (const each of node.children)
      if (each.type !== "compound_statement" || !defineWritten(walk, each)) walk.visit(each);
  },
  type_definition: typedef,
  function_definition: (walk, node) => func(walk, node, readDeclarator(node.field("declarator"))),
  "declaration field_declaration": declaration,
  for_range_loop(walk, node) {
    const items = walk.visit(node.field("right"));
    const { name } = readDeclarator(node.field("declarator"));
    walk.declareLocal(name, walk.type(node.field("type")), elementOf(items));
    noteObject(walk, name?.text ?? "", node.field("type"), node.field("declarator"));
    if (name && isConstant(node)) noteConstness(walk, name.text, node, node.field("declarator"));
    else if (name) noteItemOf(walk, name.text, node.field("right"));
    walk.visit(node.field("body"));
  },
  parameter_declaration: (walk, node) =>
    walk.declareLocal(readDeclarator(node.field("declarator")).name, walk.type(node.field("type"))),
};

/** @param alias the typedef's name, which a type that has none of its own takes */
function type(walk: Walk, node: SyntaxNode, alias?: SyntaxNode): Expr {
  const parts = partsOf(node.field("name"));
  const [at, body] = [parts.at(-1) ?? alias, node.field("body")];
  const { whole, typeParameters } = templateAround(alias ? node.parent! : node);
  const bases = node.child("base_class_clause")?.children.filter(({ type }) => type !== "access_specifier") ?? [];
  const isEnum = node.type === "enum_specifier";
  const index = defineType(walk, {
    kind: "class",
    at: at ?? node,
    name: at?.text ?? "",
    nodes: [whole],
    body,
    facts: { fileOnly: isFileOnly(walk, node), isClosed: isEnum || undefined },
    typeParameters,
    supertypes: () => bases.map((base) => walk.type(base)),
    members(own) {
      if (!isEnum) return void walk.visit(body);
      walk.visitAll(body?.children.flatMap((each) => each.fields("value")) ?? []);
      if (at) declareEnumerators(walk, node, own);
    },
  });
  if (at && isEnum && !node.child("class") && !node.child("struct")) declareEnumerators(walk, node, index);
  // The members of a union or struct with no name are those of the type around it.
  if (!at && walk.isAtMemberLevel && walk.receiver && !node.parent?.field("declarator"))
    walk.builder.at(walk.receiver.index).supertypes!.push({ is: "named", name: ref(index) });
  return ref(index);
}

/** Their type chooses among overloads, which C has none of. */
function declareEnumerators(walk: Walk, node: SyntaxNode, type: number): void {
  if (walk.path.endsWith(".c")) return;
  for (const each of node.field("body")?.children ?? []) {
    const name = each.field("name")?.text;
    if (name)
      declareHidden(
        walk,
        name,
        { is: "named", name: ref(type) },
        { fileOnly: walk.receiver ? undefined : staysInFile(walk) },
      );
  }
}

function typedef(walk: Walk, node: SyntaxNode): void {
  const written = node.field("type");
  const declarators = node.fields("declarator").map(readDeclarator);
  const tag = written?.field("name") ?? declarators[0]?.name;
  const base = written?.field("body")
    ? ({ is: "named", name: type(walk, written, declarators[0]?.name) } as const)
    : walk.type(written);
  for (const declarator of declarators) {
    const isTag =
      written?.type.endsWith("_specifier") &&
      (written.field("name") ?? written.field("body")) &&
      declarator.name?.text === tag?.text;
    if (declarator.name && !isTag)
      defineAlias(walk, declarator.name, [], () => declaredType(walk, written, declarator, base));
  }
}

function declaration(walk: Walk, node: SyntaxNode): void {
  const [written, all] = [node.field("type"), node.fields("declarator")];
  const declarators = all.map(readDeclarator);
  const isVariable = (each: Declarator): boolean => !each.isFunction || looksConstructed(walk, each);
  const base = written?.field("body") || declarators.some(isVariable) ? walk.type(written) : undefined;
  declarators.forEach((declarator, position) => {
    const { name: at, signature } = declarator;
    if (!at) return;
    if (!isVariable(declarator)) return func(walk, node, declarator);
    const initial = all[position]!.field("value") ?? node.field("value") ?? node.field("default_value");
    // What gave an iterator says more than the name of its type.
    const isInferred = initial !== undefined && ITERATOR.test(written?.text ?? "");
    const type = isInferred ? undefined : declarator.isFunction ? base : declaredType(walk, written, declarator, base);
    if (!walk.isAtMemberLevel && (type || isConstant(node))) noteConstness(walk, at.text, node, all[position]);
    if (!walk.isAtMemberLevel) noteObject(walk, at.text, isInferred ? undefined : written, all[position]);
    const isObject =
      !declarator.isIndirect && base?.is === "named" && !walk.path.endsWith(".c") && node.type === "declaration";
    const value = (): Expr => {
      const args = declarator.isFunction
        ? signature?.field("parameters")?.children.map((each) => each.firstChild ?? each)
        : initial?.children;
      if (
        isObject &&
        (!initial || /^(?:argument|initializer)_list$/.test(initial.type)) &&
        !initial?.child("initializer_pair")
      )
        return constructAs(
          walk,
          base,
          partsOf(written).at(-1) ?? at,
          positional(args),
          initial || declarator.isFunction ? "construct" : "implicit",
        );
      const first = initialize(walk, initial, type);
      if (isObject) makeFrom(walk, type, { node: initial, value: first });
      if (!type && !walk.isAtMemberLevel) noteInferred(walk, at.text, { node: initial, value: first });
      return first;
    };
    if (at.type === "structured_binding_declarator") {
      const whole = walk.hold(value());
      return at.children.forEach((part, place) =>
        walk.declareLocal(part, undefined, { op: "member", of: whole, name: place === 0 ? "first" : "second" }),
      );
    }
    if (hasSpecifier(node, "extern") && !initial)
      return void (walk.isAtMemberLevel && declareHidden(walk, at.text, type, { prototype: true }));
    if (
      node.type === "field_declaration" &&
      !declarator.isIndirect &&
      type?.is === "named" &&
      !walk.path.endsWith(".c")
    )
      declareHidden(walk, heldByValue(at.text), type);
    if (at.type === "qualified_identifier") return void value();
    defineVariable(walk, {
      at,
      nodes: [all.length === 1 && !written?.field("body") ? node : all[position]!],
      body: initial,
      isStatic: walk.receiver !== undefined && hasSpecifier(node, "static"),
      facts: {
        fileOnly: isFileOnly(walk, node),
        toConstant: leadsToConstant(node, declarator.isIndirect) || undefined,
      },
      type,
      value: initial || isObject ? value : undefined,
    });
  });
}

/** Inside a function, `Lock guard(mutex)` reads as a prototype. */
function looksConstructed(walk: Walk, { signature }: Declarator): boolean {
  return !walk.isAtMemberLevel && !walk.path.endsWith(".c") && signature?.field("parameters")?.firstChild !== undefined;
}
