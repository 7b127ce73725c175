import { element } from "../support/dom";
import type { Point } from "./scene/geometry";
import type { Scene } from "./scene/scene";

/** Keeps the names of a flow's lanes in sight once their own titles have scrolled away. */
export class LaneHeads {
  private readonly root = element("div", { className: "lane-heads", ariaHidden: "true", hidden: true });

  constructor(container: HTMLElement) {
    container.append(this.root);
  }

  place(scene: Scene | undefined, zoom: number, pan: Point): void {
    const frames = scene?.layout.flow === "steps" && pan.y < 0 ? scene.layout.frames : [];
    this.root.hidden = frames.length === 0;
    this.root.replaceChildren(
      ...frames.map(({ title, x, width }) => {
        const head = element("span", {}, title);
        Object.assign(head.style, { left: `${x * zoom + pan.x}px`, width: `${width * zoom}px` });
        return head;
      }),
    );
  }
}
