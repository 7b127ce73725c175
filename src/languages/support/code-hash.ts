import { hashText, mix } from "../../model/hash";
import { AFTER, END, EXTRA, FLAGS, NAMED, PARENT, START, type SyntaxNode, type SyntaxTree } from "./syntax-tree";

/** Tokens that the shape of the tree already implies, and that formatters add and remove. */
const LAYOUT_TOKENS = new Set(["(", ")", ";", '"', "'"]);
const CLOSING_TOKENS = new Set([")", "]", "}", ">"]);
/** Nodes whose text is not all in their children. */
const TEXT_NODES = new Set(["string_content", "string_fragment", "format_specifier"]);
const QUOTE_NODES = new Set(["string_start", "string_end"]);

/**
 * Hashes code so that comments, layout and position make no difference. Stored traces are keyed by this hash: changing
 * how it is computed marks them all stale.
 * @param excluded the rows of nested symbols, which have hashes of their own
 */
export function hashCode(nodes: readonly SyntaxNode[], excluded: ReadonlySet<number>): string {
  let hash = 0;
  for (const { tree, row: first } of nodes) {
    const open: number[] = [];
    for (let row = first, last = tree.cell(first, AFTER); row < last;) {
      const after = tree.cell(row, AFTER);
      const flags = tree.cell(row, FLAGS);
      if (flags & EXTRA || (row !== first && excluded.has(row))) {
        row = after;
        continue;
      }
      const type = tree.typeAt(row);
      if (flags & NAMED ? type === "parenthesized_expression" : isLayout(tree, row, type)) {
        row++;
        continue;
      }
      while (open.length > 0 && open[open.length - 1]! <= row) open.pop();
      hash = mix(hash, open.length);
      if (after > row + 1 && !TEXT_NODES.has(type)) {
        hash = hashText(type, hash);
        open.push(after);
        row++;
        continue;
      }
      const [start, end] = [tree.cell(row, START), tree.cell(row, END)];
      if (QUOTE_NODES.has(type)) hash = hashText(tree.source.slice(start, end).replace(/["']/g, ""), hash);
      else if (row !== 0) hash = hashText(tree.source, hash, start, end);
      row = after;
    }
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function isLayout(tree: SyntaxTree, row: number, type: string): boolean {
  if (type !== ",") return LAYOUT_TOKENS.has(type);
  const end = tree.cell(tree.cell(row, PARENT), AFTER);
  let next = row + 1;
  while (next < end && tree.cell(next, FLAGS) & EXTRA) next = tree.cell(next, AFTER);
  return next < end && CLOSING_TOKENS.has(tree.typeAt(next));
}
