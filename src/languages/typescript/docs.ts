import type { SyntaxNode } from "../support/syntax-tree";

/** The first JSDoc comment that stands directly before one of the nodes, without its stars. */
export function docOf(nodes: readonly SyntaxNode[]): string | undefined {
  for (const node of nodes) {
    const comment = commentBefore(node);
    if (comment) return clean(comment);
  }
  return undefined;
}

/** A JSDoc comment at the top of the file that belongs to no declaration. */
export function moduleDoc(root: SyntaxNode): string | undefined {
  const first = root.firstChild?.type === "hash_bang_line" ? root.children[1] : root.firstChild;
  const comment = root.child("comment");
  if (!comment || !isJsDoc(comment) || (first && first.start < comment.start)) return undefined;
  const isTaken = first && first.type !== "import_statement" && commentBefore(first)?.row === comment.row;
  return isTaken ? undefined : clean(comment);
}

/** Line comments may stand in between, as they often hold a linter's directive. A blank line may not. */
function commentBefore(node: SyntaxNode): SyntaxNode | undefined {
  for (let before = node.previous; before?.type === "comment"; node = before, before = before.previous) {
    if (before.endLine < node.line - 1) return undefined;
    if (isJsDoc(before)) return before;
  }
  return undefined;
}

function isJsDoc(comment: SyntaxNode): boolean {
  return comment.tree.source.startsWith("/**", comment.start);
}

function clean(comment: SyntaxNode): string {
  return comment.text
    .slice(3, -2)
    .replace(/\n[ \t]*\* ?/g, "\n")
    .trim();
}
