/** Mistakes that keep a module from being imported, and that the grammar parses without an error. */
import { SyntaxNode, type SyntaxTree } from "../support/syntax-tree";

const SCOPES = new Set(["function_definition", "class_definition", "lambda", "module"]);
const LOOPS = new Set(["for_statement", "while_statement"]);
const ALIGNED = /_clause$|^decorator$|_definition$/;

const CHECKS: Record<string, (node: SyntaxNode) => string | false> = {
  return_statement: (node) => scopeOf(node).type !== "function_definition" && "`return` outside a function",
  await: (node) => node.firstChild !== undefined && !mayAwait(node) && "`await` outside an async function",
  break_statement: (node) => !isInLoop(node) && "`break` outside a loop",
  continue_statement: (node) => !isInLoop(node) && "`continue` outside a loop",
  print_statement: (node) => node.child("chevron") === undefined && "`print` without brackets",
  argument_list: (node) => hasMisplacedArgument(node) && "a repeated or misplaced argument",
};

/** The first, as a clause. */
export function compileProblem(tree: SyntaxTree): string | undefined {
  for (let row = 0; row < tree.nodeCount && !tree.hasErrors; row++) {
    const type = tree.typeAt(row);
    if (type === "module" || type === "block") {
      const line = misindentedLine(new SyntaxNode(tree, row));
      if (line !== undefined) return `an indentation error at line ${line}`;
    } else if (Object.hasOwn(CHECKS, type)) {
      const node = new SyntaxNode(tree, row);
      const problem = CHECKS[type]!(node);
      if (problem) return `${problem} at line ${node.line}`;
    }
  }
  return undefined;
}

function misindentedLine(block: SyntaxNode): number | undefined {
  const { children: statements, parent } = block;
  if (statements.length === 0) return parent?.line;
  const expected = parent ? indentOf(statements[0]!) : "";
  const parts = statements.flatMap((each) => [each, ...each.children.filter(({ type }) => ALIGNED.test(type))]);
  return parts.find((part) => ![undefined, expected].includes(indentOf(part)))?.line;
}

/** Undefined unless the node begins a line. */
function indentOf({ tree: { source }, start, column }: SyntaxNode): string | undefined {
  const before = source.slice(start - column, start);
  const isContinued =
    source[start - column - 2] === "\\" &&
    !/#[^\n]*\n$/.test(source.slice(source.lastIndexOf("\n", start - column - 2), start - column));
  return /\S/.test(before) || isContinued ? undefined : before.slice(before.lastIndexOf("\f") + 1);
}

function scopeOf(node: SyntaxNode): SyntaxNode {
  const parent = node.parent!;
  return SCOPES.has(parent.type) ? parent : scopeOf(parent);
}

function mayAwait(node: SyntaxNode): boolean {
  const parent = node.parent!;
  if (parent.type === "generator_expression") return true;
  return SCOPES.has(parent.type) ? parent.child("async") !== undefined : mayAwait(parent);
}

function isInLoop(node: SyntaxNode): boolean {
  const parent = node.parent!;
  return !SCOPES.has(parent.type) && ((LOOPS.has(parent.type) && node.type === "block") || isInLoop(parent));
}

function hasMisplacedArgument(list: SyntaxNode): boolean {
  const names = new Set<string>();
  return list.children.some((argument) => {
    if (argument.type !== "keyword_argument") return names.size > 0 && !argument.text.startsWith("*");
    return names.size === names.add(argument.field("name")!.text).size;
  });
}
