import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { declareHidden, defineAlias, defineExtension, defineType, defineVariable } from "../support/walk/definitions";
import { defineFunction } from "../support/walk/functions";
import { skip } from "../support/walk/uses";
import { childrenOfType, type Handler, nameOf, type Position, type Walk } from "../support/walk/walk";
import { bindPattern } from "./statements";
import { has, parametersIn, typeParametersOf, typesIn } from "./types";

export const DEFINITIONS: Record<string, Handler> = {
  modifiers: skip,
  // A module has no one file to point to, so only a declaration that is named makes an edge within the project.
  import_declaration(walk, node) {
    const [specifier = "", name = "*"] = node.child("identifier")?.children.map(nameOf) ?? [];
    walk.builder.addImport(node, { specifier, name });
  },
  "class_declaration protocol_declaration": type,
  "function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration": func,
  "property_declaration protocol_property_declaration": property,
  "typealias_declaration associatedtype_declaration"(walk, node) {
    const at = node.child("type_identifier");
    if (at) defineAlias(walk, at, typeParametersOf(node), () => walk.type(typesIn(node)[0]));
  },
  enum_entry(walk, node) {
    for (const at of childrenOfType(node, "simple_identifier")) {
      const parameters = at.next?.type === "enum_type_parameters" ? walk.types(typesIn(at.next)) : undefined;
      const type: TypeExpr = parameters ? { is: "function", parameters, returns: walk.ownType() } : walk.ownType();
      defineVariable(walk, {
        at,
        nodes: [node.fields("name").length > 1 ? at : node],
        isStatic: true,
        type,
        value: () => ({ op: "external" }),
      });
      parameters?.forEach((each, place) => declareHidden(walk, `${nameOf(at)} ${place}`, each));
    }
  },
};

function fileOnly(walk: Walk, node: SyntaxNode): true | undefined {
  return (!walk.receiver && has(node, "private", "fileprivate")) || undefined;
}

function type(walk: Walk, node: SyntaxNode): void {
  const [at, body, kind] = [node.field("name"), node.field("body"), node.field("declaration_kind")?.type];
  if (!at) return;
  const shared = {
    supertypes: () => childrenOfType(node, "inheritance_specifier").map((each) => walk.type(each)),
    members: () => void walk.visit(body),
  };
  if (kind === "extension")
    return defineExtension(walk, { ...shared, name: at.text.replace(/<.*|\s+/gs, ""), type: () => walk.type(at) });
  defineType(walk, {
    ...shared,
    kind: kind === "protocol" ? "interface" : "class",
    at,
    nodes: [node],
    body,
    facts: { fileOnly: fileOnly(walk, node) },
    typeParameters: typeParametersOf(node),
  });
}

/** A body of one expression returns it. */
export function runBody(walk: Walk, body: SyntaxNode | undefined, position: Position): Expr | void {
  const statements = body?.child("statements");
  return statements?.children.length === 1 ? walk.visit(statements.firstChild, position) : void walk.visit(statements);
}

function func(walk: Walk, node: SyntaxNode): void {
  const at = node.child("deinit") ?? node.child("subscript") ?? node.field("name");
  const body = node.field("body") ?? node.child("computed_property");
  if (!at) return;
  const parameters = parametersIn(walk, node);
  const labels = parameters.map(({ name }) => `${name || "_"}:`);
  const isXCTest =
    at.text.startsWith("test") &&
    parameters.length === 0 &&
    walk.receiver !== undefined &&
    /Tests?[/.]/.test(walk.path);
  const run = (position: Position): Expr | void => {
    for (const each of childrenOfType(body, "computed_getter", "computed_setter")) walk.visit(each);
    return runBody(walk, body, position);
  };
  defineFunction(walk, {
    at,
    nodes: [node],
    body,
    distinctions: [
      `(${labels.join("")})`,
      `(${labels
        .map((label, place) => label + parameters[place]!.type?.text)
        .join(",")
        .replace(/\s+/g, "")})`,
    ],
    isStatic: has(node, "static", "class"),
    isTest: isXCTest || /^@Test\b/m.test(node.child("modifiers")?.text ?? ""),
    facts: { fileOnly: fileOnly(walk, node), final: has(node, "final", "private") || at.text === "init" || undefined },
    typeParameters: typeParametersOf(node),
    parameters,
    returns: () => (at.text === "init" ? undefined : (walk.type(typesIn(node)[0]) ?? { is: "external" })),
    run: body && run,
  });
}

function property(walk: Walk, node: SyntaxNode): void {
  const patterns = childrenOfType(node, "pattern");
  for (const pattern of patterns) {
    const end = patterns.find(({ start }) => start > pattern.start)?.start ?? node.end;
    const own = node.children.filter(({ start }) => start > pattern.start && start < end);
    const [at, value] = [pattern.field("bound_identifier"), own.find(({ fieldName }) => fieldName === "value")];
    const readType = (): TypeExpr | undefined => walk.type(own.find(({ type }) => type === "type_annotation"));
    if (!at) return bindPattern(walk, pattern, walk.visit(value));
    const computed = own.find(({ type }) => type === "computed_property");
    const shared = {
      at,
      nodes: [patterns.length > 1 ? pattern : node],
      body: computed ?? value,
      isStatic: has(node, "static", "class"),
    };
    if (computed || node.type.startsWith("protocol")) {
      const [getter = computed, setter] = [computed?.child("computed_getter"), computed?.child("computed_setter")];
      defineFunction(walk, {
        ...shared,
        facts: { accessor: "get" },
        parameters: [],
        returns: readType,
        run: getter && ((position) => runBody(walk, getter, position)),
      });
      const parameters = [{ at: undefined, name: setter?.child("simple_identifier")?.text ?? "newValue", readType }];
      if (setter)
        defineFunction(walk, {
          ...shared,
          nodes: [setter],
          facts: { accessor: "set" },
          parameters,
          run: () => void runBody(walk, setter, {}),
        });
      continue;
    }
    const type = readType();
    defineVariable(walk, {
      ...shared,
      facts: { fileOnly: fileOnly(walk, node) },
      type,
      value: value && (() => walk.visit(value, { expected: type })),
    });
    walk.block(() => walk.visit(node.child("willset_didset_block")));
  }
}
