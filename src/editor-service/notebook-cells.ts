/** The graph knows a notebook as it is saved. The editor shows cells, which may have been moved or edited since. */
import type { Project } from "../graph/project";
import { type CellPlace, CellPlaces, cellTexts } from "../languages/cells";
import type { SourcePlace } from "../model/views";
import { BufferLines } from "./buffer-lines";
import type { QueryContext } from "./protocol";

/** One cell of the editor's notebook, joined to the saved cell that it is most like. */
export class EditorCell {
  readonly saved: string;
  private readonly places: CellPlaces;
  private readonly index: number;
  private readonly lines: BufferLines;

  constructor(project: Project, file: string, index: number, text: string) {
    this.saved = project.graph.symbol(file) ? project.readSource(file) : "";
    this.places = new CellPlaces(this.saved);
    const cells = cellTexts(this.saved);
    this.index = likest(cells, text, index);
    this.lines = new BufferLines(cells[this.index] ?? "", text);
  }

  /** Lines are from 1 on both sides. Undefined for a line that is not saved. */
  toFile(line: number, column: number): { line: number; column: number } | undefined {
    const saved = this.lines.toIndexed(line);
    return saved === undefined ? undefined : this.places.inFile({ cell: this.index, line: saved - 1, column });
  }

  /** Undefined for a place in another cell. */
  lineOf(place: { line: number; column: number }): number | undefined {
    const found = this.places.inCell(place);
    return found?.cell === this.index ? this.lines.toBuffer(found.line + 1) : undefined;
  }
}

/** @param cells The texts of the editor's cells. */
export function placeInCells(
  { project }: QueryContext,
  { file, line, column = 0 }: SourcePlace,
  cells: string[],
): CellPlace | undefined {
  const saved = project.graph.symbol(file) ? project.readSource(file) : "";
  const place = new CellPlaces(saved).inCell({ line, column });
  if (!place) return undefined;
  const text = cellTexts(saved)[place.cell]!;
  const cell = likest(cells, text, place.cell);
  return {
    ...place,
    cell,
    line: (new BufferLines(text, cells[cell] ?? "").toBuffer(place.line + 1) ?? place.line + 1) - 1,
  };
}

/** The index of the text that shares the most lines with this one. Of equals, the nearest to `index`. */
function likest(texts: readonly string[], text: string, index: number): number {
  const own = new Set(text.split(/\r?\n/).filter((line) => line.trim()));
  const ranked = texts.map((each, at) => {
    const lines = each.split(/\r?\n/).filter((line) => line.trim());
    return { at, likeness: lines.filter((line) => own.has(line)).length / Math.max(1, lines.length, own.size) };
  });
  return (
    ranked.sort((a, b) => b.likeness - a.likeness || Math.abs(a.at - index) - Math.abs(b.at - index))[0]?.at ?? index
  );
}
