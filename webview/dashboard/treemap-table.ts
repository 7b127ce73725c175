import { formatNumber } from "../../src/model/wording";
import { element } from "../support/dom";
import type { CodeNode } from "./code-tree";
import { METRICS } from "./metrics";
import { button } from "./parts";

/** The treemap's list form: what the focused folder or file holds, with every measure. */
export function treemapTable(focus: CodeNode, choose: (node: CodeNode) => void): HTMLElement {
  const metrics = Object.values(METRICS);
  const headings = ["Name", "Lines", ...metrics.map(({ label }) => label)];
  const rows = focus.children.map((node) => {
    const name = button("link", `row ${node.id}`, () => choose(node), node.name + (node.kind === "folder" ? "/" : ""));
    const values = [formatNumber(node.lines), ...metrics.map((metric) => metric.read(node)?.words ?? metric.missing)];
    return element("tr", {}, element("th", { scope: "row" }, name), ...values.map((value) => element("td", {}, value)));
  });
  return element(
    "table",
    { ariaLabel: `Contents of ${focus.name}` },
    element("thead", {}, element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)))),
    element("tbody", {}, ...rows),
  );
}
