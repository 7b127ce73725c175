import { hierarchy, type HierarchyRectangularNode, least, select, type Selection, treemap, treemapSquarify } from "d3";
import type { CodeNode } from "./code-tree";
import { describeMeasures, type Metric } from "./metrics";
import { box, text } from "./parts";

type Tile = HierarchyRectangularNode<CodeNode>;

const HEADING_HEIGHT = 19;
/** In square pixels. A smaller folder is one tile, which also bounds the number of tiles in any project. */
const SMALLEST_OPEN_FOLDER = 1500;
const DIRECTIONS: Record<string, [number, number]> = {
  ...{ ArrowLeft: [-1, 0], ArrowRight: [1, 0] },
  ...{ ArrowUp: [0, -1], ArrowDown: [0, 1] },
};

const widthOf = (tile: Tile): number => tile.x1 - tile.x0;
const heightOf = (tile: Tile): number => tile.y1 - tile.y0;
const isOpen = (tile: Tile): boolean => !!tile.children && widthOf(tile) * heightOf(tile) >= SMALLEST_OPEN_FOLDER;
const fitsHeading = (tile: Tile): boolean => tile.depth > 0 && widthOf(tile) >= 56 && heightOf(tile) >= 54;

function visibleUnder(tile: Tile): Tile[] {
  return (tile.children ?? [])
    .filter((child) => child.depth === 1 || (widthOf(child) >= 1 && heightOf(child) >= 1))
    .flatMap((child) => [child, ...(isOpen(child) ? visibleUnder(child) : [])]);
}

export interface TileListener {
  choose(node: CodeNode, goToCode: boolean): void;
  point(node: CodeNode | undefined): void;
}

/** The rectangles. The keyboard moves among the outermost, and reaches the others by zooming in. */
export class TreemapTiles {
  readonly element = box("tiles");

  constructor(private readonly listener: TileListener) {
    this.element.role = "group";
    this.element.ariaLabel = "Tiles. Arrow keys move, Enter zooms in, Backspace zooms out.";
    this.element.onmouseleave = () => listener.point(undefined);
  }

  draw(focus: CodeNode, metric: Metric): void {
    const nodes = hierarchy(focus, (node) => (node === focus || node.kind === "folder" ? node.children : undefined));
    nodes.sum((node) => (node === focus || node.kind === "folder" ? 0 : Math.max(1, node.lines)));
    // Rounding changes the sizes afterwards, so only the layout knows where it left room for a heading.
    const headed = new Set<Tile>();
    const inset = (tile: Tile): number => (fitsHeading(tile) ? 3 : 0);
    const hasLabel = (tile: Tile): boolean =>
      isOpen(tile) ? headed.has(tile) : widthOf(tile) >= 42 && heightOf(tile) >= 19;
    const root = treemap<CodeNode>()
      .tile(treemapSquarify.ratio(1.2))
      .size([this.element.clientWidth, this.element.clientHeight])
      .paddingInner((tile) => (tile.depth === 0 ? 3 : 1))
      .paddingOuter(inset)
      .paddingTop((tile) => (fitsHeading(tile) && headed.add(tile) ? HEADING_HEIGHT : 0))
      .round(true)(nodes);
    const tiles = select(this.element)
      .selectAll<HTMLButtonElement, Tile>("button")
      .data(visibleUnder(root), (tile) => tile.data.id)
      .join("button")
      .attr("name", ({ data }) => `tile ${data.id}`)
      .attr("class", (tile) => `tile ${isOpen(tile) ? "open" : `level-${metric.read(tile.data)?.level ?? "none"}`}`)
      .attr("aria-label", ({ data }) => `${data.name}, ${data.kind}, ${describeMeasures(data)}`)
      .attr("aria-hidden", (tile) => (tile.depth > 1 ? "true" : null))
      .attr("tabindex", (_, index) => (index === 0 ? 0 : -1))
      .style("left", (tile) => `${tile.x0}px`)
      .style("top", (tile) => `${tile.y0}px`)
      .style("width", (tile) => `${widthOf(tile)}px`)
      .style("height", (tile) => `${heightOf(tile)}px`)
      .on("click", (event: MouseEvent, { data }) => this.listener.choose(data, event.ctrlKey || event.metaKey))
      .on("mouseenter focus", (_, { data }) => this.listener.point(data))
      .on("keydown", (event: KeyboardEvent, tile) => this.press(event, tile));
    tiles.each(function (tile) {
      const hasRoom = !isOpen(tile) && widthOf(tile) >= 84 && heightOf(tile) >= 38;
      const words = hasRoom ? metric.read(tile.data)?.words : undefined;
      const name = tile.data.kind === "folder" && !isOpen(tile) ? `${tile.data.name}/` : tile.data.name;
      this.replaceChildren(...(hasLabel(tile) ? [text("name", name)] : []), ...(words ? [text("amount", words)] : []));
    });
  }

  /** Puts the keyboard on the outermost tile that holds this path, or else on the largest. */
  focus(path = ""): void {
    const outermost = this.buttons().filter(({ depth }) => depth === 1);
    const holder = outermost.filter(({ data }) => `${path}/`.startsWith(`${data.id}/`) || data.id === path);
    const target = holder.node() ?? outermost.node();
    this.buttons().attr("tabindex", (_, index, all) => (all[index] === target ? 0 : -1));
    target?.focus({ preventScroll: true });
  }

  private buttons(): Selection<HTMLButtonElement, Tile, HTMLDivElement, unknown> {
    return select(this.element).selectAll<HTMLButtonElement, Tile>("button");
  }

  private press(event: KeyboardEvent, tile: Tile): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      return this.listener.choose(tile.data, true);
    }
    const direction = DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    const next = neighbour(tile, direction);
    if (next) this.focus(next.data.id);
  }
}

/** The nearest sibling on that side. Among those that touch, the one most in line. */
function neighbour(from: Tile, [dx, dy]: [number, number]): Tile | undefined {
  const gapTo = (to: Tile): number =>
    dx > 0 ? to.x0 - from.x1 : dx < 0 ? from.x0 - to.x1 : dy > 0 ? to.y0 - from.y1 : from.y0 - to.y1;
  const [start, end] = dx === 0 ? (["x0", "x1"] as const) : (["y0", "y1"] as const);
  const offsetOf = (to: Tile): number => Math.max(0, to[start] - from[end], from[start] - to[end]);
  const ahead = from.parent!.children!.filter((to) => to !== from && gapTo(to) >= 0);
  return least(ahead, (to) => gapTo(to) + offsetOf(to) + Math.abs(to[start] - from[start]) / 1000);
}
