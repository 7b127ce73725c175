import { ref } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { defineClass } from "./classes";
import { docOf } from "./docs";
import { defineFunction, withOverloads } from "./functions";
import { defineTypedefs } from "./jsdoc-types";
import { defineConstructorFunction, hoistConstructorFunctions } from "./prototypes";
import { header, stringValue, wholeStatement } from "./syntax";
import type { Naming, Walk } from "./walk";

/**
 * Walks the statements of a block in the current scope.
 * @param around decides whether and as whose code each is walked
 */
export function walkStatements(
  walk: Walk,
  block: SyntaxNode,
  around?: (statement: SyntaxNode, walkIt: () => void) => void,
): void {
  const statements = block.children;
  if (walk.constructorNames.size > 0) hoistConstructorFunctions(walk, statements.map(declarationIn));
  if (walk.isJavaScript && block.row === 0) defineTypedefs(walk, block);
  for (const { node, overloads } of withOverloads(statements, declarationIn)) {
    if (around) around(node, () => walk.visit(node, { overloads }));
    else walk.visit(node, { overloads });
  }
}

/** The declaration behind `export` and `declare`. */
export function declarationIn(statement: SyntaxNode): SyntaxNode {
  const exported = (statement.type === "export_statement" && statement.field("declaration")) || statement;
  return (exported.type === "ambient_declaration" && exported.firstChild) || exported;
}

export function defineNamed(walk: Walk, node: SyntaxNode, overloads: SyntaxNode[]): void {
  const at = node.field("name");
  if (!at) return;
  const name = at.text;
  const nodes = [...overloads, node].map(wholeStatement);
  const naming: Naming = { name, at, nodes, kind: "function", memberOf: walk.containerOf() };
  if (defineConstructorFunction(walk, node, naming) !== undefined) return;
  const isClass = node.type.endsWith("class_declaration");
  const index = isClass ? defineClass(walk, node, naming) : defineFunction(walk, node, { naming }, overloads);
  walk.bind(name, ref(index));
  walk.setHolder(name, { declaration: index, isStatic: isClass });
}

/** `namespace a.b {}` is a namespace within a namespace. */
export function defineNamespace(walk: Walk, node: SyntaxNode, path?: string[]): void {
  const { builder, names, container } = walk;
  const at = node.field("name");
  const body = node.field("body");
  if (!at || !builder.enter(node)) return;
  const moduleName = stringValue(at);
  const [name = "", ...inner] = path ?? (moduleName === undefined ? at.text.split(/\s*\.\s*/, 16) : [moduleName]);
  const index = walk.declare({ kind: "namespace", name }, moduleName === undefined ? walk.containerOf() : undefined);
  const nodes = [wholeStatement(node)];
  walk.show(index, { kind: "module", at, nodes, signature: header(node, body), doc: docOf(nodes) });
  if (moduleName === undefined) walk.bind(name, ref(index));
  builder.inside(index, () =>
    names.within("block", () => {
      walk.container = { declaration: index, scope: names.current };
      if (inner.length > 0) defineNamespace(walk, node, inner);
      else if (body) walkStatements(walk, body);
      walk.container = container;
    }),
  );
  builder.leave();
}
