import type { Core } from "cytoscape";
import type { FrameLocator, Locator, Page } from "playwright-core";

/** Cytoscape keeps its instance on the container. */
type Container = HTMLElement & { _cyreg: { cy: Core } };

/** A graph or the dashboard, in a webview or an exported page. */
export class GraphPanel {
  readonly canvas: Locator;

  constructor(readonly frame: FrameLocator | Page) {
    this.canvas = this.frame.locator(".canvas");
  }

  async waitForTitle(title: string): Promise<void> {
    await this.frame.getByRole("heading", { name: title, exact: true }).first().waitFor();
    await this.frame.locator('.graph-page[aria-busy="false"]').waitFor();
  }

  /** Each edge as it is drawn: "caller -> callee: line style, width, label". */
  async edges(): Promise<string[]> {
    return this.canvas.evaluate((container: Container) => {
      const { cy } = container._cyreg;
      const edges = cy.edges().map((edge) => {
        const label = cy.getElementById(`label ${edge.data("owner")}`).data("text") ?? "";
        const line = `${edge.style("line-style")}${edge.numericStyle("width") > 2 ? " thick" : ""}`;
        return `${edge.source().data("text")} -> ${edge.target().data("text")}: ${line} ${label}`.trim();
      });
      return edges.sort();
    });
  }

  /** Where each node is on screen, by its label. Of a large view, only those that have come into sight. */
  async nodes(): Promise<Record<string, { x: number; y: number }>> {
    return this.canvas.evaluate((container: Container) =>
      Object.fromEntries(
        container._cyreg.cy.nodes(".node").map((node) => [node.data("text"), node.renderedPosition()]),
      ),
    );
  }

  async choose(control: string, choice: string): Promise<void> {
    await this.frame.getByLabel(control, { exact: true }).selectOption({ label: choice });
    await this.frame.locator('.graph-page[aria-busy="false"]').waitFor();
  }

  async press(button: string): Promise<void> {
    await this.frame.getByRole("button", { name: button, exact: true }).first().click();
  }

  /** Selects the node with this label, or with two labels the edge between them. */
  async click(label: string, target?: string): Promise<void> {
    await this.canvas.click({ position: await this.pointOf(label, target) });
  }

  async doubleClick(label: string, target?: string): Promise<void> {
    await this.canvas.dblclick({ position: await this.pointOf(label, target) });
  }

  /** Clicks the button that expands or collapses the node. */
  async toggle(label: string): Promise<void> {
    await this.canvas.click({ position: await this.pointOf(label, undefined, "toggle") });
  }

  private pointOf(label: string, target: string | undefined, part = "node"): Promise<{ x: number; y: number }> {
    return this.canvas.evaluate(
      async ({ _cyreg: { cy } }: Container, [from, to, role]) => {
        // A pane that has just opened moves the picture before the next frame is painted.
        for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
        const [node, other] = [from, to].map(
          (text) => cy.nodes(".node").filter((each) => each.data("text") === text)[0]!,
        );
        return to
          ? node!.edgesTo(other!)[0]!.renderedMidpoint()
          : cy.getElementById(`${role} ${node!.data("owner")}`).renderedPosition();
      },
      [label, target, part],
    );
  }
}
