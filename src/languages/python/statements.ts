import type { Binding, Statement, StatementMark, StoredPlace } from "../../model/statements";
import type { StatementSyntax } from "../support/statements";
import type { SyntaxNode } from "../support/syntax-tree";
import { dottedName, lastName } from "./known-names";
import { stringValue } from "./literals";
import { STANDARD_MODULES } from "./standard-modules";

const IMPORTS = new Set(["import_statement", "import_from_statement", "future_import_statement"]);
const STRINGS = new Set(["string", "concatenated_string"]);
const STORING_METHODS = new Set(["setdefault", "update", "append", "add", "extend", "insert"]);
/** Where an identifier in the field `name` is neither read nor a variable. */
const LABELLED = new Set(["keyword_argument", "default_parameter", "typed_default_parameter"]);
export const SELF_CONTAINED_DECORATOR =
  /(?:^|\.)(?:property|setter|getter|deleter|staticmethod|classmethod|cache|lru_cache|cached_property|(?:async)?contextmanager|wraps|overload|override|final|abstractmethod|dataclass|total_ordering|fixture|patch(?:\.\w+)?|mark\.[\w.]+)$/;
const DECORATOR_MARKS = new Map<string, StatementMark>([
  ["abstractmethod", "abstract"],
  ["staticmethod", "static"],
  ["classmethod", "static"],
]);
/** Bases that neither add members nor act on them. */
const MARKER_BASES = new Set(["object", "ABC", "Generic", "Protocol"]);

export const pythonStatements: StatementSyntax = {
  roleOf(node) {
    const { type } = node;
    if (type === "decorator") return "decorator";
    if (type === "function_definition" || type === "class_definition") return "header";
    if (IMPORTS.has(type)) return "import";
    const around = node.parent!.type;
    if ((around !== "block" && around !== "module") || type === "decorated_definition") return undefined;
    const isText = type === "expression_statement" && node.children.every((each) => STRINGS.has(each.type));
    return isText ? "doc" : "code";
  },
  isDeferred: (node) => node.type === "block" && node.parent!.type === "function_definition",
  isAnnotation: (node) => node.type === "type" && node.parent!.type !== "type_alias_statement",
  note(node, statement, isInAnnotation) {
    switch (node.type) {
      case "identifier":
        return noteName(node, statement, isInAnnotation);
      case "string_content":
        if (isInAnnotation) statement.annotations.push(...namesIn(node.text).map((name) => ({ name })));
        else statement.strings.push(node.text);
        if (node.text.includes(">>>")) statement.marks.push("examples");
        return false;
      case "call":
        return noteCall(node.field("function")!, statement, isInAnnotation);
      case "assignment":
        return void statement.stores.push(...placeOf(node.field("left")));
      case "global_statement":
      case "nonlocal_statement":
        return void statement.stores.push(...node.children.map(({ text }) => ({ name: text, outer: true as const })));
      case "if_statement":
        return void statement.marks.push("condition");
      case "return_statement":
        return void statement.marks.push("return");
      case "pass_statement":
        return void statement.marks.push("empty");
      case "decorator":
        return noteDecorator(node, statement);
      case "function_definition":
        statement.parameters = node.field("parameters")?.children.map(({ text }) => namesIn(text)[0] ?? "");
        if (node.field("name")?.text === "__init_subclass__") statement.marks.push("watchesHeirs");
        return;
      case "class_definition":
        return noteBases(node, statement);
      default:
        if (!IMPORTS.has(node.type)) return;
        noteImport(node, statement);
        return false;
    }
  },
};

function namesIn(text: string): string[] {
  return text.match(/\p{ID_Continue}+/gu) ?? [];
}

function noteName(node: SyntaxNode, statement: Statement, isInAnnotation: boolean): void {
  const { text: name, fieldName } = node;
  const parent = node.parent!;
  const uses = isInAnnotation ? statement.annotations : statement.reads;
  if (fieldName === "attribute") uses.push({ name, of: parent.field("object")?.text === "self" ? "self" : "other" });
  else if (fieldName === "name" && parent.type.endsWith("_definition")) statement.binds.push({ name });
  else if (fieldName === "left" && parent.type === "assignment") statement.binds.push({ name });
  else if (!(fieldName === "name" && LABELLED.has(parent.type)) && !/^(?:typed_)?parameters?$/.test(parent.type))
    uses.push({ name });
}

function noteCall(callee: SyntaxNode, statement: Statement, isInAnnotation: boolean): void {
  const last = lastName(callee);
  const name = last.type === "identifier" ? last.text : "";
  if (!isInAnnotation) statement.calls.push(name);
  const filled = STORING_METHODS.has(name) ? callee.field("object") : undefined;
  if (filled) statement.stores.push(...(filled.type === "identifier" ? [{ name: filled.text }] : placeOf(filled)));
}

/** Of `a.b…` or `a[…]`. A bare name is a local, unless it is declared otherwise. */
function placeOf(target: SyntaxNode | undefined): StoredPlace[] {
  let step: SyntaxNode | undefined;
  while (target?.type === "attribute" || target?.type === "subscript") [step, target] = [target, target.firstChild];
  if (!step || target?.type !== "identifier") return [];
  const member = step.field("attribute")?.text;
  return [member ? { name: member, of: target.text === "cls" ? "class" : target.text } : { name: target.text }];
}

function noteDecorator({ firstChild: written }: SyntaxNode, statement: Statement): void {
  const dotted = dottedName(written?.type === "call" ? written.field("function") : written) ?? "";
  const named = written?.field("arguments")?.children.filter(({ type }) => type === "keyword_argument") ?? [];
  const entryOf = (argument: SyntaxNode): [string, string] => [
    argument.field("name")!.text,
    stringValue(argument.field("value")) ?? argument.field("value")?.text ?? "",
  ];
  const name = dotted.split(".").at(-1)!;
  statement.decorator = { name, options: Object.fromEntries(named.map(entryOf)) };
  if (SELF_CONTAINED_DECORATOR.test(dotted)) statement.marks.push("inert");
  if (DECORATOR_MARKS.has(name)) statement.marks.push(DECORATOR_MARKS.get(name)!);
}

function noteBases(definition: SyntaxNode, statement: Statement): void {
  statement.bases = (definition.field("superclasses")?.children ?? []).flatMap((written) => {
    const keyword = written.type === "keyword_argument" ? written.field("name")?.text : undefined;
    if (keyword === "metaclass") statement.marks.push("watchesHeirs");
    else if (keyword) return [];
    const base = keyword ? written.field("value") : written;
    const dotted = dottedName(base?.type === "subscript" || base?.type === "call" ? base.firstChild : base) ?? "";
    return MARKER_BASES.has(dotted.split(".").at(-1)!) ? [] : dotted;
  });
}

function noteImport(node: SyntaxNode, statement: Statement): void {
  const isDirective = node.type === "future_import_statement";
  const module = isDirective ? "__future__" : node.field("module_name")?.text;
  const bindingOf = (clause: SyntaxNode): Binding => {
    const [written, alias] = [(clause.field("name") ?? clause).text, clause.field("alias")?.text];
    if (module === undefined) return { name: alias ?? written.split(".")[0]!, from: written };
    return { name: alias ?? written, from: module, original: written };
  };
  statement.binds = node.child("wildcard_import") ? [{ name: "*", from: module }] : node.fields("name").map(bindingOf);
  if (isDirective) statement.marks.push("directive");
  if (/^(?:typing|collections)\b/.test(module ?? "")) statement.marks.push("inert");
  if (module === undefined && statement.binds.every(({ from }) => STANDARD_MODULES.has(from!)))
    statement.marks.push("available");
}
