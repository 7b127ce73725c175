import { ref } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { defineClass } from "./classes";
import { walkFor, walkForIn, walkIf, walkSwitch, walkTry } from "./control-flow";
import { docOf } from "./docs";
import { walkExport, walkImport, walkImportAlias } from "./es-modules";
import { evaluate } from "./expressions";
import { defineFunction, withOverloads } from "./functions";
import { defineEnum, defineInterface, defineTypeAlias } from "./interfaces";
import { defineTypedefs } from "./jsdoc-types";
import { defineConstructorFunction, hoistConstructorFunctions } from "./prototypes";
import { header, propertyName, stringValue, wholeStatement } from "./syntax";
import { walkVariables } from "./variables";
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
    if (around) around(node, () => walkStatement(walk, node, overloads));
    else walkStatement(walk, node, overloads);
  }
}

/** @param overloads the signatures before it, if it declares a function */
export function walkStatement(walk: Walk, node: SyntaxNode | undefined, overloads: SyntaxNode[] = []): void {
  if (!node || !walk.builder.enter(node)) return;
  dispatch(walk, node, overloads);
  walk.builder.leave();
}

/** The declaration behind `export` and `declare`. */
export function declarationIn(statement: SyntaxNode): SyntaxNode {
  const exported = (statement.type === "export_statement" && statement.field("declaration")) || statement;
  return (exported.type === "ambient_declaration" && exported.firstChild) || exported;
}

function dispatch(walk: Walk, node: SyntaxNode, overloads: SyntaxNode[]): void {
  const { names, frame } = walk;
  switch (node.type) {
    case "expression_statement":
      return void evaluate(walk, node.firstChild);
    case "lexical_declaration":
    case "variable_declaration":
    case "using_declaration":
      return walkVariables(walk, node);
    case "return_statement": {
      const value = node.firstChild && evaluate(walk, node.firstChild, frame?.position);
      if (value) frame?.returns.push(value);
      return names.exitBranch();
    }
    case "throw_statement":
      evaluate(walk, node.firstChild);
      return names.exitBranch();
    case "statement_block":
      return names.within("block", () => walkStatements(walk, node));
    case "if_statement":
      return walkIf(walk, node);
    case "for_statement":
    case "while_statement":
    case "do_statement":
      return walkFor(walk, node);
    case "for_in_statement":
      return walkForIn(walk, node);
    case "switch_statement":
      return walkSwitch(walk, node);
    case "try_statement":
      return walkTry(walk, node);
    case "function_declaration":
    case "generator_function_declaration":
    case "function_signature":
    case "class_declaration":
    case "abstract_class_declaration":
      return defineNamed(walk, node, overloads);
    case "interface_declaration":
      return defineInterface(walk, node);
    case "type_alias_declaration":
      return defineTypeAlias(walk, node);
    case "enum_declaration":
      return defineEnum(walk, node);
    case "internal_module":
    case "module":
      return defineNamespace(walk, node);
    case "ambient_declaration":
      return walkStatement(walk, node.firstChild, overloads);
    case "import_statement":
      return walkImport(walk, node);
    case "import_alias":
      return walkImportAlias(walk, node);
    case "export_statement":
      return walkExport(walk, node, overloads);
    case "method_definition": {
      // A syntax error has cut it off from its class.
      const at = node.field("name") ?? node;
      const naming: Naming = { name: propertyName(at), at, nodes: [node], kind: "method" };
      return void defineFunction(walk, node, { naming, receiver: walk.receiver });
    }
    default:
      evaluate(walk, node);
  }
}

function defineNamed(walk: Walk, node: SyntaxNode, overloads: SyntaxNode[]): void {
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
function defineNamespace(walk: Walk, node: SyntaxNode, path?: string[]): void {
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
