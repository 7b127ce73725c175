import type { Metric } from "../model/module-map";
import type { ViewContent } from "../model/views";
import type { Controls } from "./controls";

interface Scale {
  title: string;
  /** From the least worrying to the most. */
  levels: string[];
  levelOf(value: number): number;
  text(value: number): string;
  /** Why no node has a value. */
  missing: string;
}

const above = (limits: number[]) => (value: number) => limits.filter((limit) => value > limit).length;

const SCALES: Record<Metric, Scale> = {
  coverage: {
    title: "Lines covered",
    levels: ["90% or more", "60–89%", "1–59%", "none"],
    levelOf: (percent) => 3 - above([0, 59, 89])(percent),
    text: (percent) => `${percent}%`,
    missing: "No trace has lines of this code. Trace the tests of a Python project to see coverage.",
  },
  complexity: {
    title: "Highest complexity",
    levels: ["1–5", "6–10", "11–20", "over 20"],
    levelOf: above([5, 10, 20]),
    text: (complexity) => `cx ${complexity}`,
    missing: "Only functions have a complexity, and there are none here.",
  },
  churn: {
    title: "Commits in 90 days",
    levels: ["0", "1–2", "3–9", "10 or more"],
    levelOf: above([0, 2, 9]),
    text: (commits) => `${commits} ${commits === 1 ? "commit" : "commits"}`,
    missing: "Churn comes from git, and no history of this code has been read.",
  },
};

export function chosenMetric(controls: Controls): Metric | undefined {
  const labels = { none: "None", coverage: "Coverage", complexity: "Complexity", churn: "Churn" };
  const choice = controls.choice("colour", "Colour", labels, "none");
  return choice === "none" ? undefined : choice;
}

export function coloured(
  view: ViewContent,
  metric: Metric,
  valueOf: (target: string) => number | undefined,
): ViewContent {
  const { title, levels, levelOf, text, missing } = SCALES[metric];
  const nodes = view.nodes.map((node) => {
    const value = node.target === undefined ? undefined : valueOf(node.target);
    return value === undefined ? node : { ...node, heat: { level: levelOf(value), text: text(value) } };
  });
  if (nodes.some(({ heat }) => heat)) return { ...view, nodes, scale: { title, levels } };
  return { ...view, notes: nodes.length > 0 ? [missing, ...view.notes] : view.notes };
}
