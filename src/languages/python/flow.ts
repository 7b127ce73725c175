import { hashCode } from "../support/code-hash";
import type { Clause, FileFlow, FunctionFlow, Step } from "../support/flow";
import type { SyntaxNode, SyntaxTree } from "../support/syntax-tree";
import { compileProblem } from "./compile-problems";

const SCOPES = new Set(["function_definition", "class_definition", "lambda"]);
const CLAUSES = new Set(["elif_clause", "else_clause", "except_clause", "except_group_clause", "finally_clause"]);
/** The field that holds what each of these binds. */
const TARGETS: Record<string, string> = {
  assignment: "left",
  augmented_assignment: "left",
  for_statement: "left",
  type_alias_statement: "left",
  named_expression: "name",
  function_definition: "name",
  class_definition: "name",
};
/** Any name in these may be bound. */
const BINDERS = new Set(["as_pattern_target", "delete_statement", "case_pattern"]);
const NOTHING = new Set<number>();

export function readFlow(tree: SyntaxTree): FileFlow {
  return {
    problem: compileProblem(tree),
    functionIn(startLine, endLine) {
      const found = tree.hasErrors ? undefined : findFunction(tree.root, startLine, endLine);
      return found && flowOf(found);
    },
  };
}

function findFunction(node: SyntaxNode, startLine: number, endLine: number): SyntaxNode | undefined {
  if (node.type === "function_definition" && node.line >= startLine) return node;
  const inner = node.children.findLast((child) => child.line <= endLine && child.endLine >= startLine);
  return inner && findFunction(inner, startLine, endLine);
}

function flowOf(definition: SyntaxNode): FunctionFlow | undefined {
  const body = definition.field("body");
  // Whether a call starts a new line there differs between versions of Python.
  if (!body?.firstChild || body.firstChild.line === definition.line) return undefined;
  const frame = new Set([hashCode([definition], new Set([body.row]))]);
  const [locals, spelled] = [new Set<string>(), new Set<string>()];
  const pending: [node: SyntaxNode, isOwn: boolean][] = [[body, true]];
  for (const [node, isOwn] of pending) {
    const { type } = node;
    if (type === "identifier") spelled.add(node.text);
    if (isOwn) {
      if (type === "yield") frame.add(type);
      if (type === "global_statement" || type === "nonlocal_statement") frame.add(hashCode([node], NOTHING));
      for (const name of namesBoundBy(node)) locals.add(name);
    }
    for (const child of node.children) pending.push([child, isOwn && !SCOPES.has(type)]);
  }
  for (const parameter of definition.field("parameters")?.children ?? [])
    locals.add(/\p{ID_Continue}*/u.exec(parameter.text.replace(/^\*+/, ""))![0]);
  return { steps: body.children.map(stepOf), frame: [...frame].join(), locals, spelled };
}

function namesBoundBy(node: SyntaxNode): string[] {
  if (node.type === "import_statement" || node.type === "import_from_statement") {
    return node.fields("name").map((name) => (name.field("alias") ?? name.firstChild ?? name).text);
  }
  const target = BINDERS.has(node.type) ? node : node.type in TARGETS ? node.field(TARGETS[node.type]!) : undefined;
  return target ? namesIn(target) : [];
}

function namesIn(target: SyntaxNode): string[] {
  if (target.type === "identifier") return [target.text];
  return target.type === "attribute" || target.type === "subscript" ? [] : target.children.flatMap(namesIn);
}

function stepOf(node: SyntaxNode): Step {
  const isCompound = !SCOPES.has(node.type) && node.child("block") !== undefined;
  const clauses = isCompound ? [node, ...node.children.filter(({ type }) => CLAUSES.has(type))].map(clauseOf) : [];
  return { line: node.line, endLine: node.endLine, hash: hashCode([node], NOTHING), clauses };
}

function clauseOf(node: SyntaxNode): Clause {
  const inner = node.children.filter(({ type }) => type === "block" || CLAUSES.has(type));
  return {
    kind: node.type,
    line: node.line,
    endLine: node.child(":")?.line ?? node.endLine,
    hash: hashCode([node], new Set(inner.map(({ row }) => row))),
    steps: node.child("block")?.children.map(stepOf) ?? [],
  };
}
