import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { defineAnonymous, defineType, defineVariable } from "../support/walk/definitions";
import { type Code, defineFunction, defineLambda, type Parameter, parameterType } from "../support/walk/functions";
import { docBefore } from "../support/walk/symbols";
import { declareUntyped } from "../support/walk/untyped-locals";
import { skip } from "../support/walk/uses";
import { childrenOfType, type Handler, type Walk } from "../support/walk/walk";
import { documentedType } from "./types";

export const DEFINITIONS: Record<string, Handler> = {
  use_declaration: skip,
  "class_declaration interface_declaration trait_declaration enum_declaration"(walk, node) {
    const [at, body] = [node.field("name"), node.field("body")];
    const kind = node.type === "interface_declaration" ? "interface" : "class";
    if (at)
      hoisted(walk, () =>
        defineType(walk, {
          kind,
          at,
          nodes: [node],
          body,
          supertypes: () => supertypesOf(walk, node),
          members: () => void walk.visit(body),
        }),
      );
  },
  anonymous_class(walk, node) {
    walk.visit(node.child("arguments"));
    return defineAnonymous(walk, node, supertypesOf(walk, node), () => walk.visit(node.field("body")));
  },
  function_definition: (walk, node) => hoisted(walk, () => func(walk, node)),
  method_declaration: func,
  "anonymous_function arrow_function": (walk, node, position) => defineLambda(walk, codeOf(walk, node), position),
  "property_declaration const_declaration"(walk, node) {
    const elements = childrenOfType(node, "property_element", "const_element");
    const type = documentedType(walk, node.field("type"), docBefore(node), "var");
    for (const each of elements) {
      const [at, value] = each.children;
      const isStatic = node.type === "const_declaration" || !!node.child("static_modifier");
      if (at)
        defineVariable(walk, {
          at,
          nodes: [elements.length > 1 ? each : node],
          body: value,
          isStatic,
          type,
          facts: { values: [] },
          value: value && (() => walk.visit(value)),
        });
    }
  },
  enum_case(walk, node) {
    const at = node.field("name");
    if (at) defineVariable(walk, { at, nodes: [node], isStatic: true, type: walk.ownType() });
  },
};

/** Among a package's sources, only a folder of tests holds tests: `src/Rule/NullTest.php` is none. */
export function isPhpTestFile(path: string): boolean {
  const inSources = /(?:^|\/)src\/(.*)/.exec(path);
  if (!inSources || isNamedLikeTest(path.slice(0, inSources.index + 1))) return isNamedLikeTest(path);
  return /(?:^|\/)(?:[tT]ests|test|Test\/(?:Unit|Integration|Feature|Functional))\//.test(inSources[1]!);
}

function isNamedLikeTest(path: string): boolean {
  return /(?:^|\/)tests?\//i.test(path) || path.endsWith("Test.php");
}

/** A function or a class belongs to its namespace, even where it is declared inside an `if` or a function. */
function hoisted(walk: Walk, define: () => unknown): void {
  if (walk.isAtMemberLevel) define();
  else walk.within({ index: walk.namespace, path: "" }, undefined, define);
}

/** A trait's methods come before inherited ones. */
function supertypesOf(walk: Walk, node: SyntaxNode): (TypeExpr | undefined)[] {
  const clauses = [
    ...childrenOfType(node.field("body"), "use_declaration"),
    ...childrenOfType(node, "base_clause", "class_interface_clause"),
  ];
  return clauses.flatMap((clause) => childrenOfType(clause, "name", "qualified_name")).map((each) => walk.type(each));
}

function parametersOf(walk: Walk, node: SyntaxNode, doc: string | undefined): Parameter[] {
  return (node.field("parameters")?.children ?? []).map((each) => {
    const name = each.field("name")?.text.replace("&", "") ?? "";
    return {
      at: each.field("name"),
      name: name.slice(1),
      readType: () => documentedType(walk, each.field("type"), doc, "param", name),
      defaultValue: each.field("default_value"),
      isRepeated: each.type === "variadic_parameter",
      bind: (value: Expr) => declareUntyped(walk, name, value),
    };
  });
}

function codeOf(walk: Walk, node: SyntaxNode, doc?: string): Code {
  const body = node.field("body");
  return {
    parameters: parametersOf(walk, node, doc),
    returns: () => documentedType(walk, node.field("return_type"), doc, "return"),
    run: body && (() => (node.type === "arrow_function" ? walk.visit(body) : void walk.visit(body))),
  };
}

function func(walk: Walk, node: SyntaxNode): void {
  const [at, doc] = [node.field("name"), docBefore(node)];
  if (!at) return;
  const code = codeOf(walk, node, doc);
  const isMarked = /@test\b/.test(doc ?? "") || /\bTest\b/.test(node.field("attributes")?.text ?? "");
  defineFunction(walk, {
    ...code,
    at,
    nodes: [node],
    body: node.field("body"),
    isStatic: !!node.child("static_modifier"),
    isTest: isNamedLikeTest(walk.path) && (isMarked || at.text.startsWith("test")),
    // `static::f()` may run a subclass's static method.
    facts: { final: node.child("visibility_modifier")?.text === "private" || at.text === "__construct" || undefined },
  });
  for (const parameter of code.parameters) {
    const promoted = parameter.at?.parent;
    if (promoted?.type === "property_promotion_parameter")
      defineVariable(walk, { at: parameter.at!, nodes: [promoted], type: parameterType(walk, parameter) });
  }
}
