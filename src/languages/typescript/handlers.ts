import { EXTERNAL, NULL, ref, UNKNOWN } from "../../model/expressions";
import { FALSE, joinedText, textConstant, TRUE } from "../support/constants";
import { byNodeType } from "../support/file-walk";
import { evaluateAssignment, evaluateCompoundAssignment } from "./assignments";
import { evaluateCall, evaluateNew } from "./calls";
import { defineClass } from "./classes";
import { walkFor, walkForIn, walkIf, walkSwitch, walkTry } from "./control-flow";
import { walkExport, walkImport, walkImportAlias } from "./es-modules";
import { evaluateBinary, evaluateCallee, evaluateCast, evaluateTernary, unnamed } from "./expressions";
import { defineFunction } from "./functions";
import { defineEnum, defineInterface, defineTypeAlias } from "./interfaces";
import { evaluateJsx } from "./jsx";
import { evaluateArray, evaluateObject } from "./literals";
import { defineConstructorFunction } from "./prototypes";
import { defineNamed, defineNamespace, walkStatements } from "./statements";
import { propertyName, stringValue } from "./syntax";
import { mentionTypesIn } from "./type-mentions";
import { awaited, elementOf } from "./values";
import { walkVariables } from "./variables";
import type { Handler, Naming } from "./walk";

const EXPRESSIONS: Record<string, Handler> = {
  "identifier member_expression subscript_expression": (walk, node) =>
    walk.builder.access("read", evaluateCallee(walk, node), node.field("property") ?? node),
  shorthand_property_identifier: (walk, node) => walk.builder.access("read", walk.useValue(node.text), node),
  string: (_, node) => textConstant(stringValue(node)),
  true: () => TRUE,
  false: () => FALSE,
  "number regex meta_property jsx_text": () => EXTERNAL,
  "null undefined": () => NULL,
  this: ({ receiver }) => receiver.value,
  super: ({ receiver }) => (receiver.class === undefined ? UNKNOWN : { op: "super", class: receiver.class }),
  call_expression: evaluateCall,
  new_expression: evaluateNew,
  "arrow_function function_expression generator_function": (walk, node, position) =>
    ref(
      (position.naming && defineConstructorFunction(walk, node, position.naming)) ??
        defineFunction(walk, node, position),
    ),
  class: (walk, node, { naming }) => ref(defineClass(walk, node, naming)),
  object: evaluateObject,
  array: evaluateArray,
  "parenthesized_expression non_null_expression jsx_expression": (walk, node, position) =>
    walk.visit(node.firstChild, position),
  instantiation_expression(walk, node, position) {
    mentionTypesIn(walk, node.field("type_arguments"));
    return walk.visit(node.firstChild, position);
  },
  "as_expression satisfies_expression type_assertion": evaluateCast,
  assignment_expression: evaluateAssignment,
  "augmented_assignment_expression update_expression": evaluateCompoundAssignment,
  binary_expression: (walk, node, position) => evaluateBinary(walk, node, unnamed(position)),
  ternary_expression: (walk, node, position) => evaluateTernary(walk, node, unnamed(position)),
  await_expression: (walk, node) => awaited(walk.visit(node.firstChild)),
  yield_expression(walk, node) {
    const value = walk.visit(node.firstChild);
    walk.frame?.yields.push(node.child("*") ? elementOf(value) : value);
  },
  sequence_expression: (walk, node) => node.children.map((part) => walk.visit(part)).at(-1),
  unary_expression(walk, node) {
    walk.visit(node.field("argument"));
    return node.child("void") ? NULL : EXTERNAL;
  },
  template_string: (walk, node) =>
    joinedText(
      node.children.map((part) => (part.type === "template_substitution" ? walk.visit(part.firstChild) : part.text)),
    ),
  "jsx_element jsx_self_closing_element": evaluateJsx,
};

const STATEMENTS: Record<string, Handler> = {
  expression_statement: (walk, node) => void walk.visit(node.firstChild),
  "lexical_declaration variable_declaration using_declaration": walkVariables,
  return_statement(walk, node) {
    const { frame, names } = walk;
    const value = node.firstChild && walk.visit(node.firstChild, frame?.position);
    if (value) frame?.returns.push(value);
    names.exitBranch();
  },
  throw_statement(walk, node) {
    walk.visit(node.firstChild);
    walk.names.exitBranch();
  },
  statement_block: (walk, node) => walk.names.within("block", () => walkStatements(walk, node)),
  if_statement: walkIf,
  "for_statement while_statement do_statement": walkFor,
  for_in_statement: walkForIn,
  switch_statement: walkSwitch,
  try_statement: walkTry,
  "function_declaration generator_function_declaration function_signature class_declaration abstract_class_declaration":
    (walk, node, { overloads = [] }) => defineNamed(walk, node, overloads),
  interface_declaration: defineInterface,
  type_alias_declaration: defineTypeAlias,
  enum_declaration: defineEnum,
  "internal_module module": (walk, node) => defineNamespace(walk, node),
  ambient_declaration(walk, node, position) {
    const first = walk.builder.declarationCount;
    walk.visit(node.firstChild, position);
    if (!node.child("global")) return;
    for (let index = first; index < walk.builder.declarationCount; index++) walk.globals.add(index);
  },
  import_statement: walkImport,
  import_alias: walkImportAlias,
  export_statement: (walk, node, { overloads = [] }) => walkExport(walk, node, overloads),
  method_definition(walk, node) {
    // A syntax error has cut it off from its class.
    const at = node.field("name") ?? node;
    const naming: Naming = { name: propertyName(at), at, nodes: [node], kind: "method" };
    defineFunction(walk, node, { naming, receiver: walk.receiver });
  },
};

export const handlerFor = byNodeType({ ...EXPRESSIONS, ...STATEMENTS });
