import { pointer, select } from "d3";
import { element, svgElement } from "../../support/dom";
import { onThemeChange, readTheme } from "../../support/theme";
import type { Actions } from "../actions";
import { replaceKeepingFocus } from "../controls";
import { Ruler } from "../scene/text";
import { type Item, keyOf, type ViewIndex } from "../view-index";
import { drawMatrix, type MatrixDrawing } from "./matrix-drawing";
import { type Cell, type Matrix, matrixOf, nextCell } from "./matrix-model";
import "./matrix.css";

const MARGIN = 24;
const FOLD_HEIGHT = 32;
const ARROWS: Record<string, ["row" | "column", -1 | 1]> = {
  ArrowLeft: ["column", -1],
  ArrowRight: ["column", 1],
  ArrowUp: ["row", -1],
  ArrowDown: ["row", 1],
};

/** A map as a table of who uses whom, which stays legible however many edges there are. */
export class MatrixForm {
  readonly root = element("div", { className: "matrix", role: "application", tabIndex: 0, hidden: true });
  private shown: { index: ViewIndex; matrix: Matrix; drawing: MatrixDrawing; width: number } | undefined;
  private marks: { chosen?: Item; pointed?: Item; found?: Item[] } = {};

  constructor(
    private readonly actions: Actions,
    private readonly onPoint: (item: Item | undefined) => void,
  ) {
    const redraw = (): void => void (this.shown && !this.root.hidden && this.show(this.shown.index));
    onThemeChange(redraw);
    // The details take room, and the cell that was just clicked should stay under the pointer.
    new ResizeObserver(() => this.marks.chosen || this.root.offsetWidth === this.shown?.width || redraw()).observe(
      this.root,
    );
    this.root.onkeydown = (event) => this.press(event);
  }

  show(index: ViewIndex): void {
    const { root } = this;
    const theme = readTheme();
    const matrix = index === this.shown?.index ? this.shown.matrix : matrixOf(index.view);
    const folds = index.view.nodes
      .filter(({ kind }) => kind === "more")
      .map((node) =>
        element("button", { className: "quiet", name: node.id, onclick: () => this.actions.toggle(node) }, node.label),
      );
    const room = { width: root.offsetWidth - MARGIN, height: root.offsetHeight - MARGIN - folds.length * FOLD_HEIGHT };
    const drawing = drawMatrix(matrix, theme, new Ruler(theme.font), room);
    this.shown = { index, matrix, drawing, width: root.offsetWidth };
    const { left, top, size, step } = drawing;
    const part = (name: "corner" | "columns" | "rows" | "cells", width: number, height: number): SVGElement => {
      const picture = svgElement("svg", { class: name, width, height, "aria-hidden": "true" }, drawing[name]);
      const itemAt = (event: MouseEvent): Item | undefined => {
        const [column, row] = pointer(event, picture).map((at) => Math.floor(at / step));
        if (name !== "cells") return name === "corner" ? undefined : matrix.nodes[name === "rows" ? row! : column!];
        return matrix.cells.find((cell) => cell.row === row && cell.column === column)?.item;
      };
      const point = (pointed: Item | undefined): void => {
        if (pointed === this.marks.pointed) return;
        picture.classList.toggle("pointing", pointed !== undefined);
        this.mark({ pointed });
        this.onPoint(pointed);
      };
      picture.onmousemove = (event) => point(itemAt(event));
      picture.onmouseleave = () => point(undefined);
      // The first click opens the details, which may move what lies under the second.
      picture.onclick = (event) => event.detail < 2 && this.actions.select(itemAt(event));
      picture.ondblclick = () => this.marks.chosen && this.actions.activate(this.marks.chosen);
      return picture;
    };
    const parts = [
      part("corner", left, top),
      part("columns", size + 1, top),
      part("rows", left, size + 1),
      part("cells", size + 1, size + 1),
    ];
    root.ariaLabel = `${index.view.title}. Arrow keys move between the cells, and L shows them as a list.`;
    Object.assign(root.style, { scrollPaddingLeft: `${left}px`, scrollPaddingTop: `${top}px` });
    const grid = element("div", { className: "grid" }, ...parts, element("div", { className: "folds" }, ...folds));
    if (replaceKeepingFocus(root, [grid])) this.focus();
    this.mark({ pointed: undefined });
  }

  /** Changes the marks that are named, and leaves the others. */
  mark(marks: MatrixForm["marks"]): void {
    const { chosen, pointed, found } = Object.assign(this.marks, marks);
    if (!this.shown) return;
    const { matrix, drawing } = this.shown;
    const { step, size } = drawing;
    const lit = [chosen, pointed].flatMap((item) => this.cellOf(item) ?? []);
    const matches = new Set(found?.map(keyOf));
    for (const axis of ["row", "column"] as const) {
      select(drawing[`${axis}s`])
        .selectAll("text.name")
        .classed("lit", (_, at) => lit.some((cell) => cell[axis] === at))
        .classed("found", (_, at) => matches.has(matrix.nodes[at]!.id));
    }
    const cross = ({ row, column }: Cell): string =>
      `M0 ${row * step}h${size}v${step}h${-size}ZM${column * step} 0h${step}v${size}h${-step}Z`;
    const cells = select(drawing.cells);
    cells.selectAll("path.cross").data(lit).join("path").attr("class", "cross").attr("d", cross);
    cells
      .selectAll("path.chosen")
      .data([this.cellOf(chosen) ?? []].flat())
      .join("path")
      .attr("class", "chosen")
      .attr("d", ({ row, column }) => `M${column * step + 1} ${row * step + 1}h${step - 2}v${step - 2}h${2 - step}Z`);
  }

  reveal(item: Item): void {
    const wanted = this.cellOf(item);
    const cells = select(this.root).selectAll<SVGGElement, Cell>("g.cell");
    cells
      .filter((cell) => cell === wanted)
      .node()
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  focus(): void {
    this.root.focus({ preventScroll: true });
  }

  private cellOf(item: Item | undefined): Cell | undefined {
    return item && this.shown?.matrix.cells.find((cell) => cell.item === item);
  }

  private press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const isPlain = event.target === this.root && !event.altKey && !event.ctrlKey && !event.metaKey;
    if (!this.shown || !isPlain || (!arrow && event.key !== "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    const { matrix } = this.shown;
    const cell = this.cellOf(this.marks.chosen);
    if (!cell) this.actions.select(matrix.nodes[0]);
    else if (arrow) this.actions.select(nextCell(matrix, cell, ...arrow).item);
    else this.actions.activate(cell.item);
  }
}
