import { isBuiltin } from "node:module";
import type { Binding, Statement, StatementRole, StoredPlace } from "../../model/statements";
import type { StatementSyntax } from "../support/statements";
import type { SyntaxNode } from "../support/syntax-tree";
import { argumentsOfCallTo, propertyName, stringValue, unwrap } from "./syntax";
import { DEFAULT_EXPORT } from "./traits";

const BLOCKS = new Set(["program", "statement_block", "class_body", "class_static_block"]);
const FUNCTIONS = /^(?:arrow_function|method_definition|(?:generator_)?function(?:_expression|_declaration)?)$/;
const DEFINITIONS =
  /^(?:(?:generator_)?function_(?:declaration|signature)|(?:abstract_)?class_declaration|(?:abstract_)?method_(?:definition|signature))$/;
/** They are gone before the code runs. */
const TYPES = new Set([
  ...["type_annotation", "type_arguments", "type_parameters", "implements_clause", "index_signature"],
  ...["interface_declaration", "type_alias_declaration", "ambient_declaration"],
]);
const STORING_METHODS = new Set(["set", "add", "push", "unshift"]);

export const scriptStatements: StatementSyntax = {
  roleOf,
  isDeferred: (node) => isFunctionBody(node) || isInstanceField(node),
  isAnnotation: ({ type }) => TYPES.has(type),
  note(node, statement, isInAnnotation) {
    if (statement.role === "import") {
      noteBindings(node, statement);
      return false;
    }
    if (isInAnnotation) return false;
    if (node.type.endsWith("identifier") || node.type.endsWith("identifier_pattern")) return noteName(node, statement);
    switch (node.type) {
      case "string_fragment":
        return void statement.strings.push(node.text);
      case "call_expression":
      case "new_expression":
        return noteCall(node.firstChild!, statement);
      case "jsx_opening_element":
      case "jsx_self_closing_element":
        return void statement.calls.push(node.field("name")?.text ?? "");
      case "assignment_expression":
      case "augmented_assignment_expression":
        // `??=` and `||=` fill a place on first use.
        if (node.child("??=") ?? node.child("||=")) statement.marks.push("condition");
        return void statement.stores.push(...placeOf(node.field("left")));
      case "if_statement":
        return void statement.marks.push("condition");
      case "return_statement":
        return void statement.marks.push("return");
      case "empty_statement":
        return void statement.marks.push("empty");
      case "abstract_method_signature":
        return void statement.marks.push("abstract");
      case "method_definition":
        if (node.child("static")) statement.marks.push("static");
        return;
      case "decorator":
        return void (statement.decorator = { name: lastNameOf(node.firstChild), options: {} });
      case "class_heritage":
        return void (statement.bases = baseOf(node));
      case "export_statement": {
        const original = node.child("default") && node.field("declaration")?.field("name")?.text;
        if (original) statement.binds.push({ name: DEFAULT_EXPORT, original });
      }
    }
  },
};

function roleOf(node: SyntaxNode): StatementRole | undefined {
  const { type } = node;
  if (type === "decorator") return "decorator";
  if (type === "method_definition") return "header";
  if (type === "statement_block" || type === "class_static_block") return undefined;
  if (!BLOCKS.has(node.parent!.type)) return isFunctionBody(node) ? "code" : undefined;
  if (bindingsOf(node)) return "import";
  return DEFINITIONS.test((node.field("declaration") ?? node).type) ? "header" : "code";
}

function isFunctionBody(node: SyntaxNode): boolean {
  return node.fieldName === "body" && FUNCTIONS.test(node.parent!.type);
}

function isInstanceField(node: SyntaxNode): boolean {
  return node.type.endsWith("field_definition") && !node.child("static");
}

function noteName(node: SyntaxNode, { binds, reads }: Statement): void {
  const { type, text: name, fieldName } = node;
  const parent = node.parent!;
  if (parent.type === "member_expression" && fieldName === "property")
    reads.push({ name, of: parent.field("object")?.type === "this" ? "self" : "other" });
  else if (type === "shorthand_property_identifier_pattern" || (parent.type === "pair_pattern" && fieldName === "key"))
    reads.push({ name, of: "other" });
  else if ((fieldName === "name" && !parent.type.startsWith("jsx_")) || fieldName === "property") binds.push({ name });
  else if (type === "identifier" || type === "shorthand_property_identifier") reads.push({ name });
}

function lastNameOf(callee: SyntaxNode | undefined): string {
  if (callee?.type === "call_expression") return lastNameOf(callee.firstChild);
  return (callee?.type === "identifier" ? callee : callee?.field("property"))?.text ?? "";
}

function noteCall(callee: SyntaxNode, statement: Statement): void {
  const name = lastNameOf(callee);
  statement.calls.push(name);
  if (STORING_METHODS.has(name)) statement.stores.push(...placeOf(callee.field("object")));
}

function placeOf(target: SyntaxNode | undefined): StoredPlace[] {
  let step: SyntaxNode | undefined;
  while (target?.field("object")) [step, target] = [target, unwrap(target.field("object")!)];
  if (target?.type !== "identifier" && target?.type !== "this") return [];
  const member = step?.field("property")?.text;
  return [member ? { name: member, of: target.type === "this" ? "self" : target.text } : { name: target.text }];
}

function baseOf(heritage: SyntaxNode): string[] {
  const first = heritage.firstChild;
  if (!first || first.type === "implements_clause") return [];
  const base = first.field("value") ?? first;
  return [base.type === "call_expression" ? base.firstChild!.text : base.text];
}

function noteBindings(node: SyntaxNode, statement: Statement): void {
  statement.binds = bindingsOf(node)!;
  const isOfTypes = node.child("type") !== undefined;
  if (isOfTypes || statement.binds.every(({ from }) => from === undefined || isBuiltin(from)))
    statement.marks.push("inert", "available");
}

/** Undefined for a statement that does more than pass names between modules. */
function bindingsOf(node: SyntaxNode): Binding[] | undefined {
  switch (node.type) {
    case "import_statement":
      return imported(node);
    case "export_statement":
      return exported(node);
    case "lexical_declaration":
    case "variable_declaration":
      return allOrNone(node.children.map(required));
    case "expression_statement":
      return node.firstChild?.field("left")?.text === "module.exports" ? offered(node.firstChild) : undefined;
    default:
      return undefined;
  }
}

function allOrNone(parts: (Binding[] | undefined)[]): Binding[] | undefined {
  return parts.includes(undefined) ? undefined : (parts as Binding[][]).flat();
}

function listed(list: SyntaxNode, from: string | undefined): Binding[] {
  return list.children.flatMap((part) => {
    const original = part.field("name");
    return original
      ? { name: propertyName(part.field("alias") ?? original), from, original: propertyName(original) }
      : [];
  });
}

function imported(node: SyntaxNode): Binding[] | undefined {
  const from = stringValue(node.field("source"));
  return node.child("import_clause")?.children.flatMap((part) => {
    if (part.type === "named_imports") return listed(part, from);
    return part.firstChild ? { name: part.firstChild.text, from } : { name: part.text, from, original: DEFAULT_EXPORT };
  });
}

function exported(node: SyntaxNode): Binding[] | undefined {
  const [from, list, value] = [stringValue(node.field("source")), node.child("export_clause"), node.field("value")];
  if (list) return listed(list, from);
  if (from !== undefined) return [{ name: node.child("namespace_export")?.firstChild?.text ?? "*", from }];
  return value?.type === "identifier" ? [{ name: DEFAULT_EXPORT, original: value.text }] : undefined;
}

/** Of `const a = require("a")` and `const { b } = require("a")`. */
function required(declarator: SyntaxNode): Binding[] | undefined {
  const [target, value] = [declarator.field("name"), declarator.field("value")];
  const from = stringValue(value && argumentsOfCallTo(value, "require")?.[0]);
  if (from === undefined || !target) return undefined;
  return target.type === "identifier" ? [{ name: target.text, from }] : shorthands(target, from);
}

/** Of `module.exports = { a, b }`. */
function offered(assignment: SyntaxNode): Binding[] | undefined {
  const value = assignment.field("right");
  return value?.type === "object" ? shorthands(value, undefined) : undefined;
}

function shorthands({ children }: SyntaxNode, from: string | undefined): Binding[] | undefined {
  const isPlain = children.every(({ type }) => type.startsWith("shorthand_property_identifier"));
  return isPlain ? children.map(({ text }) => ({ name: text, from, original: text })) : undefined;
}
