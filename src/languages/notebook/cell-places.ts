/** An editor shows a notebook as cells, and the graph has places in its JSON. This goes from each to the other. */
import { readNotebook } from "./cells";

/** All from 0, as editors count. */
export interface CellPlace {
  cell: number;
  line: number;
  column: number;
}

/** The line is from 1. */
export interface FilePlace {
  line: number;
  column: number;
}

export class CellPlaces {
  /** In the order of both. Each starts a run in which the two go on alike. */
  private readonly runs: { inFile: FilePlace; inCell: CellPlace; length: number }[] = [];

  constructor(file: string) {
    let [fileLine, lineStart, nextBreak] = [1, 0, file.indexOf("\n")];
    readNotebook(file).cells.forEach(({ pieces }, cell) => {
      let [line, column] = [0, 0];
      for (const { text, offset } of pieces) {
        for (; nextBreak >= 0 && nextBreak < offset; nextBreak = file.indexOf("\n", lineStart))
          [fileLine, lineStart] = [fileLine + 1, nextBreak + 1];
        this.runs.push({
          inFile: { line: fileLine, column: offset - lineStart },
          inCell: { cell, line, column },
          length: text.length,
        });
        [line, column] = text === "\n" ? [line + 1, 0] : [line, column + text.length];
      }
    });
  }

  /** A place outside all cells counts as the start of the text that follows it. */
  inCell({ line, column }: FilePlace): CellPlace | undefined {
    const run =
      this.runs.find(
        ({ inFile, length }) => inFile.line > line || (inFile.line === line && column < inFile.column + length),
      ) ?? this.runs.findLast(({ inFile }) => inFile.line === line);
    const into = run?.inFile.line === line ? Math.min(run.length, Math.max(0, column - run.inFile.column)) : 0;
    return run && { ...run.inCell, column: run.inCell.column + into };
  }

  inFile({ cell, line, column }: CellPlace): FilePlace | undefined {
    const run = this.runs.findLast(
      ({ inCell }) => inCell.cell === cell && inCell.line === line && inCell.column <= column,
    );
    return (
      run && { line: run.inFile.line, column: run.inFile.column + Math.min(run.length, column - run.inCell.column) }
    );
  }
}
