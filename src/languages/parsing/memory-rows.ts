/**
 * Flattens a tree by reading tree-sitter's structs straight from wasm memory, which costs a twentieth of what its cursor
 * does. The layout is private to the pinned version of web-tree-sitter (`subtree.h` and `parser.h`, 32 bits), so a
 * test compares the result with the cursor's for every grammar.
 */
import type { Language as Grammar, Tree } from "web-tree-sitter";
import { AFTER, END, EXTRA, FIELD, FLAGS, MISSING, NAMED, PARENT, ROW_SIZE, START, TYPE } from "../support/syntax-tree";

export interface WasmMemory {
  readonly buffer: ArrayBuffer;
}

/** Byte offsets in `TSLanguage`. */
const LANGUAGE = { fieldCount: 32, aliasRowLength: 36, fieldSlices: 64, fields: 68, metadata: 72, publicSymbols: 76 };
const LANGUAGE_ALIASES = 84;
const METADATA_BYTES = 3;

/** A `Subtree` is a pointer to a node on the heap or, when its lowest bit is set, a small token itself. */
const SUBTREE_BYTES = 8;
const INLINE_SYMBOL = 1;
const INLINE_PADDING = 6;
const INLINE_SIZE = 7;
const INLINE_MISSING_BIT = 1 << 5;

/** Byte offsets in `SubtreeHeapData`. A node's children lie just before it. */
const HEAP_PADDING = 4;
const HEAP_SIZE = 16;
const HEAP_CHILD_COUNT = 36;
const HEAP_SYMBOL = 40;
const HEAP_BITS = 44;
const HEAP_VISIBLE_DESCENDANTS = 56;
const HEAP_PRODUCTION = 66;
const HEAP_MISSING_BIT = 1 << 9;

/** The lowest flags of a heap node. An inline token has the same, one bit higher. */
const VISIBLE_BIT = 1;
const NAMED_BIT = 2;
const EXTRA_BIT = 4;

const ERROR_SYMBOL = 0xffff;

/** `memory` is the one that was given to `Parser.init`. */
export function rowsFromMemory(tree: Tree, memory: WasmMemory): Int32Array {
  const root = tree.rootNode;
  const [u8, u16, u32] = [new Uint8Array(memory.buffer), new Uint16Array(memory.buffer), new Int32Array(memory.buffer)];
  const language = addressOf(tree.language);
  const word = (address: number): number => u32[address >> 2]!;
  const aliases = word(language + LANGUAGE_ALIASES) >> 1;
  const aliasRowLength = u16[(language + LANGUAGE.aliasRowLength) >> 1]!;
  const hasFields = word(language + LANGUAGE.fieldCount) > 0;
  const fieldSlices = word(language + LANGUAGE.fieldSlices) >> 1;
  const fields = word(language + LANGUAGE.fields);
  const metadata = word(language + LANGUAGE.metadata);
  const publicSymbols = word(language + LANGUAGE.publicSymbols) >> 1;

  const top = word(root.id);
  const hasChildren = (top & 1) === 0 && word(top + HEAP_CHILD_COUNT) > 0;
  const rows = new Int32Array((1 + (hasChildren ? word(top + HEAP_VISIBLE_DESCENDANTS) : 0)) * ROW_SIZE);
  rows.set([root.typeId, 0, root.isNamed ? NAMED : 0, root.startIndex, root.endIndex, 1, -1]);
  if (!hasChildren) return rows;

  // The node whose children are being read. Its ancestors' values wait on the stack, since trees can be very deep.
  const stack: number[] = [];
  let node = top;
  let child = top - word(top + HEAP_CHILD_COUNT) * SUBTREE_BYTES;
  let structuralIndex = 0;
  let parentRow = 0;
  let inheritedField = 0;
  // In bytes of UTF-16, before the next child's padding.
  let position = 0;
  let rowCount = 1;
  for (;;) {
    if (child === node) {
      rows[parentRow * ROW_SIZE + AFTER] = rowCount;
      if (stack.length === 0) return rows;
      inheritedField = stack.pop()!;
      parentRow = stack.pop()!;
      structuralIndex = stack.pop()!;
      child = stack.pop()!;
      node = stack.pop()!;
      continue;
    }
    const pointer = u32[child >> 2]!;
    const inline = (pointer & 1) === 1;
    const bits = inline ? pointer >> 1 : u16[(pointer + HEAP_BITS) >> 1]!;
    const start = position + (inline ? u8[child + INLINE_PADDING]! : u32[(pointer + HEAP_PADDING) >> 2]!);
    const end = start + (inline ? u8[child + INLINE_SIZE]! : u32[(pointer + HEAP_SIZE) >> 2]!);

    let alias = 0;
    let field = 0;
    if ((bits & EXTRA_BIT) === 0) {
      const production = u16[(node + HEAP_PRODUCTION) >> 1]!;
      field = inheritedField;
      if (production !== 0) alias = u16[aliases + production * aliasRowLength + structuralIndex]!;
      if (hasFields) {
        // An entry is a field's id in two bytes, the child's index, and whether a hidden child passed it up.
        const first = fields + 4 * u16[fieldSlices + 2 * production]!;
        const after = first + 4 * u16[fieldSlices + 2 * production + 1]!;
        let entry = first;
        while (entry < after && (u8[entry + 2] !== structuralIndex || u8[entry + 3] !== 0)) entry += 4;
        if (entry < after) field = u16[entry >> 1]!;
      }
      structuralIndex++;
    }

    const visible = alias !== 0 || (bits & VISIBLE_BIT) !== 0;
    if (visible) {
      const symbol = alias || (inline ? u8[child + INLINE_SYMBOL]! : u16[(pointer + HEAP_SYMBOL) >> 1]!);
      const named = alias ? u8[metadata + alias * METADATA_BYTES + 1] : bits & NAMED_BIT;
      const missing = inline ? pointer & INLINE_MISSING_BIT : bits & HEAP_MISSING_BIT;
      const extra = (bits & EXTRA_BIT) !== 0 && symbol !== ERROR_SYMBOL;
      const at = rowCount++ * ROW_SIZE;
      rows[at + TYPE] = symbol === ERROR_SYMBOL ? symbol : u16[publicSymbols + symbol]!;
      rows[at + FIELD] = field;
      rows[at + FLAGS] = (named ? NAMED : 0) | (extra ? EXTRA : 0) | (missing ? MISSING : 0);
      rows[at + START] = start >> 1;
      rows[at + END] = end >> 1;
      rows[at + AFTER] = rowCount;
      rows[at + PARENT] = parentRow;
    }

    child += SUBTREE_BYTES;
    const childCount = inline ? 0 : u32[(pointer + HEAP_CHILD_COUNT) >> 2]!;
    if (childCount === 0) {
      position = end;
      continue;
    }
    stack.push(node, child, structuralIndex, parentRow, inheritedField);
    node = pointer;
    child = pointer - childCount * SUBTREE_BYTES;
    structuralIndex = 0;
    if (visible) parentRow = rowCount - 1;
    inheritedField = visible ? 0 : field;
  }
}

function addressOf(grammar: Grammar): number {
  return (grammar as unknown as [number])[0];
}
