import type { Translation } from "./translation";

/** A grammar's node types and field names, by id. */
export interface GrammarNames {
  types: readonly string[];
  fields: readonly (string | null)[];
}

/** The columns of a node's row. Rows are in document order, so a node's first child is the next row. */
export const TYPE = 0;
export const FIELD = 1;
export const FLAGS = 2;
export const START = 3;
export const END = 4;
/** The row after the node's last descendant. */
export const AFTER = 5;
export const PARENT = 6;
export const ROW_SIZE = 7;

export const NAMED = 1;
/** Comments and the like, which may stand anywhere. Never set on an ERROR node. */
export const EXTRA = 2;
/** Invented by the parser to recover from an error. */
export const MISSING = 4;

const TEXT_NAMES: GrammarNames = { types: ["text"], fields: [null] };

/** A parsed file as one flat table, which is several times quicker to read than tree-sitter's own nodes. */
export class SyntaxTree {
  readonly root: SyntaxNode;
  private readonly lineStarts: number[] = [0];

  constructor(
    /** Lines end in `\n`. Offsets are in UTF-16 code units. */
    readonly source: string,
    readonly rows: Int32Array,
    readonly names: GrammarNames,
    readonly hasErrors: boolean,
    /** Where the source was put together from regions of a file. Lines and columns are then the file's. */
    readonly translation?: Translation,
  ) {
    const { fileText } = this;
    for (let at = fileText.indexOf("\n"); at >= 0; at = fileText.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
    this.root = new SyntaxNode(this, 0);
  }

  /** For a language with no grammar: a root, and nothing in it. */
  static ofText(source: string): SyntaxTree {
    return new SyntaxTree(source, Int32Array.of(0, 0, NAMED, 0, source.length, 1, 0), TEXT_NAMES, false);
  }

  placedBy(translation: Translation): SyntaxTree {
    return new SyntaxTree(this.source, this.rows, this.names, this.hasErrors, translation);
  }

  get fileText(): string {
    return this.translation?.file ?? this.source;
  }

  get lastLine(): number {
    return this.lineOf(this.fileText.length - 1);
  }

  inFile(offset: number): number {
    return this.translation ? this.translation.originOf(offset) : offset;
  }

  get nodeCount(): number {
    return this.rows.length / ROW_SIZE;
  }

  cell(row: number, column: number): number {
    return this.rows[row * ROW_SIZE + column]!;
  }

  typeAt(row: number): string {
    return this.names.types[this.cell(row, TYPE)] ?? "ERROR";
  }

  /** From 1. */
  lineAt(offset: number): number {
    return this.lineOf(this.inFile(offset));
  }

  /** The same for an offset in the file. */
  lineOf(offset: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.lineStarts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  columnAt(offset: number): number {
    return this.inFile(offset) - this.lineStarts[this.lineAt(offset) - 1]!;
  }

  /** In the file. */
  offsetAt(line: number, column: number): number {
    return this.lineStarts[line - 1]! + column;
  }

  firstErrorLine(): number | undefined {
    if (this.translation?.errorOffset !== undefined) return this.lineOf(this.translation.errorOffset);
    if (!this.hasErrors) return undefined;
    for (let row = 0; row < this.nodeCount; row++) {
      if (this.cell(row, FLAGS) & MISSING || this.typeAt(row) === "ERROR") return this.lineAt(this.cell(row, START));
    }
    return undefined;
  }
}

/** A view of one row. Two views of a node are different objects, so compare their `row`. */
export class SyntaxNode {
  readonly type: string;

  constructor(
    readonly tree: SyntaxTree,
    readonly row: number,
  ) {
    this.type = tree.typeAt(row);
  }

  get start(): number {
    return this.tree.cell(this.row, START);
  }

  get end(): number {
    return this.tree.cell(this.row, END);
  }

  get line(): number {
    return this.tree.lineAt(this.start);
  }

  get column(): number {
    return this.tree.columnAt(this.start);
  }

  get endLine(): number {
    return this.tree.lineAt(Math.max(this.start, this.end - 1));
  }

  get text(): string {
    return this.tree.source.slice(this.start, this.end);
  }

  /** The field of its parent that it fills. */
  get fieldName(): string | undefined {
    return this.tree.names.fields[this.tree.cell(this.row, FIELD)] ?? undefined;
  }

  get parent(): SyntaxNode | undefined {
    return this.row === 0 ? undefined : new SyntaxNode(this.tree, this.tree.cell(this.row, PARENT));
  }

  /** Its named children, without comments. */
  get children(): SyntaxNode[] {
    return this.childrenFlagged(NAMED | EXTRA, NAMED);
  }

  /** Its children with keywords, punctuation and comments. */
  get allChildren(): SyntaxNode[] {
    return this.childrenFlagged(0, 0);
  }

  /** The first of `children`. */
  get firstChild(): SyntaxNode | undefined {
    const { tree } = this;
    for (let row = this.row + 1, after = tree.cell(this.row, AFTER); row < after; row = tree.cell(row, AFTER)) {
      if ((tree.cell(row, FLAGS) & (NAMED | EXTRA)) === NAMED) return new SyntaxNode(tree, row);
    }
    return undefined;
  }

  /** The sibling before it, comments and punctuation included. */
  get previous(): SyntaxNode | undefined {
    const parent = this.tree.cell(this.row, PARENT);
    let row = this.row - 1;
    if (row <= parent) return undefined;
    while (this.tree.cell(row, PARENT) !== parent) row = this.tree.cell(row, PARENT);
    return new SyntaxNode(this.tree, row);
  }

  /** The sibling after it, punctuation included and comments left out. */
  get next(): SyntaxNode | undefined {
    const { tree } = this;
    const end = this.row === 0 ? 0 : tree.cell(tree.cell(this.row, PARENT), AFTER);
    for (let row = tree.cell(this.row, AFTER); row < end; row = tree.cell(row, AFTER)) {
      if (!(tree.cell(row, FLAGS) & EXTRA)) return new SyntaxNode(tree, row);
    }
    return undefined;
  }

  field(name: string): SyntaxNode | undefined {
    const { tree } = this;
    for (let row = this.row + 1, after = tree.cell(this.row, AFTER); row < after; row = tree.cell(row, AFTER)) {
      if (tree.names.fields[tree.cell(row, FIELD)] === name) return new SyntaxNode(tree, row);
    }
    return undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.allChildren.filter((child) => child.fieldName === name);
  }

  /** Its first child of the type, keywords included. */
  child(type: string): SyntaxNode | undefined {
    const { tree } = this;
    for (let row = this.row + 1, after = tree.cell(this.row, AFTER); row < after; row = tree.cell(row, AFTER)) {
      if (tree.typeAt(row) === type) return new SyntaxNode(tree, row);
    }
    return undefined;
  }

  private childrenFlagged(mask: number, flags: number): SyntaxNode[] {
    const { tree } = this;
    const children: SyntaxNode[] = [];
    for (let row = this.row + 1, after = tree.cell(this.row, AFTER); row < after; row = tree.cell(row, AFTER)) {
      if ((tree.cell(row, FLAGS) & mask) === flags) children.push(new SyntaxNode(tree, row));
    }
    return children;
  }
}
