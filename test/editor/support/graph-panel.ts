import type { Core } from "cytoscape";
import type { FrameLocator, Page } from "playwright-core";

/** Cytoscape keeps its instance on the container. */
type Container = HTMLElement & { _cyreg: { cy: Core } };

/** The graph webview of a window. */
export class GraphPanel {
  readonly frame: FrameLocator;

  constructor(page: Page) {
    this.frame = page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  async waitForTitle(title: string): Promise<void> {
    await this.frame.getByRole("heading", { name: title, exact: true }).waitFor();
  }

  /** Each edge as it is drawn: "caller -> callee: line style, width, label". */
  async edges(): Promise<string[]> {
    return this.frame.locator("#graph").evaluate((container: Container) =>
      container._cyreg.cy
        .edges()
        .map((edge) => {
          const label = edge.style("source-label") + edge.style("label") + edge.style("target-label");
          const line = `${edge.style("line-style")}${edge.numericStyle("width") > 2 ? " thick" : ""}`;
          return `${edge.source().data("label")} -> ${edge.target().data("label")}: ${line} ${label}`.trim();
        })
        .sort(),
    );
  }

  async choose(control: string, choice: string): Promise<void> {
    await this.frame.getByLabel(control).selectOption({ label: choice });
  }

  /** Clicks the node with this label, or with two labels the edge between them. */
  async click(label: string, target?: string): Promise<void> {
    const canvas = this.frame.locator("#graph");
    const position = await canvas.evaluate(
      (container: Container, [from, to]) => {
        const nodes = container._cyreg.cy.nodes(".symbol");
        const node = nodes.filter((candidate) => candidate.data("label") === from)[0]!;
        if (!to) return node.renderedPosition();
        return node.edgesTo(nodes.filter((candidate) => candidate.data("label") === to))[0]!.renderedMidpoint();
      },
      [label, target],
    );
    await canvas.click({ position });
  }
}
