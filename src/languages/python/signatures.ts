import { AFTER, EXTRA, FLAGS, PARENT, SyntaxNode } from "../support/syntax-tree";

/** A longer value is left out of a variable's signature. */
const MAX_VARIABLE_SIGNATURE_LENGTH = 120;

/** The header of a `def` or `class` on one line, without comments and the closing colon. */
export function definitionSignature(definition: SyntaxNode): string {
  const { tree } = definition;
  const colon = definition.child(":") ?? definition.field("body");
  const lastRow = colon?.row ?? tree.cell(definition.row, AFTER);
  let [text, from] = ["", definition.start];
  for (let row = definition.row; row < lastRow; row++) {
    if (!(tree.cell(row, FLAGS) & EXTRA)) continue;
    const extra = new SyntaxNode(tree, row);
    text += tree.source.slice(from, extra.start);
    from = extra.end;
  }
  text += tree.source.slice(from, colon?.start ?? definition.end);
  return text
    .split("\n")
    .map((line) => line.trim())
    .join("\n")
    .replace(/(?<=[([])\n+|,?\n+(?=[)\]])/g, "")
    .trim();
}

export function variableSignature(statement: SyntaxNode): string {
  const isShort = statement.end - statement.start <= MAX_VARIABLE_SIGNATURE_LENGTH && !statement.text.includes("\n");
  const equals = (statement.child("assignment") ?? statement).child("=");
  if (isShort || !equals) return statement.text;
  return `${statement.tree.source.slice(statement.start, equals.end)} …`;
}

export function nextStatement({ tree, row }: SyntaxNode): SyntaxNode | undefined {
  const next = tree.cell(row, AFTER);
  return next < tree.cell(tree.cell(row, PARENT), AFTER) ? new SyntaxNode(tree, next) : undefined;
}
