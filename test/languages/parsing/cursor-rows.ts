import type { Tree } from "web-tree-sitter";
import { AFTER, EXTRA, MISSING, NAMED, PARENT, ROW_SIZE } from "../../../src/languages/support/syntax-tree";

/** Flattens a tree through tree-sitter's public cursor. */
export function rowsFromCursor(tree: Tree): Int32Array {
  const rows: number[] = [];
  const cursor = tree.walk();
  try {
    let parent = -1;
    for (;;) {
      let row = rows.length / ROW_SIZE;
      const { isExtra, isError } = cursor.currentNode;
      const flags =
        (cursor.nodeIsNamed ? NAMED : 0) | (isExtra && !isError ? EXTRA : 0) | (cursor.nodeIsMissing ? MISSING : 0);
      rows.push(cursor.nodeTypeId, cursor.currentFieldId, flags, cursor.startIndex, cursor.endIndex, row + 1, parent);
      if (cursor.gotoFirstChild()) {
        parent = row;
        continue;
      }
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return Int32Array.from(rows);
        row = parent;
        rows[row * ROW_SIZE + AFTER] = rows.length / ROW_SIZE;
        parent = rows[row * ROW_SIZE + PARENT]!;
      }
    }
  } finally {
    cursor.delete();
  }
}
