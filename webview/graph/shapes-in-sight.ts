import type { Core } from "cytoscape";
import type { Theme } from "../support/theme";
import { shapeElement } from "./graph-style";
import type { Marks } from "./marks";
import { type Box, overlap } from "./scene/geometry";
import type { Shape } from "./scene/shapes";

/** Gives Cytoscape the shapes of a large scene as they come into sight, since styling one costs more than painting it. */
export class ShapesInSight {
  private readonly waiting: Set<Shape>;

  constructor(
    private readonly graph: Core,
    shapes: Shape[],
    private readonly theme: Theme,
  ) {
    this.waiting = new Set(shapes);
  }

  add(sight: Box, marks: Marks): void {
    const due = [...this.waiting].filter(
      (shape) => overlap(shape, sight) && (!shape.isMinor || marks.of(shape.owner!, true).lit),
    );
    for (const shape of due) this.waiting.delete(shape);
    if (due.length > 0) this.graph.add(due.map((shape) => shapeElement(shape, this.theme, marks)));
  }
}
