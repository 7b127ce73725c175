import { complexityBand } from "../../src/architecture/complexity";
import type { Measures } from "../../src/views/dashboard/dashboard-model";
import { counted } from "../../src/model/wording";
import type { MetricName } from "./messages";
import { percent } from "./parts";

export interface Metric {
  label: string;
  /** From the calmest to the most worrying. */
  levels: string[];
  /** What a tile without a value means. */
  missing: string;
  /** An index into `levels`, and the value in words. */
  read(measures: Measures): { level: number; words: string } | undefined;
}

export const METRICS: Record<MetricName, Metric> = {
  coverage: {
    label: "Coverage",
    levels: ["90% or more", "75–89%", "50–74%", "under 50%"],
    missing: "no traced lines",
    read: ({ coverage }) =>
      coverage && {
        level: [0.9, 0.75, 0.5].filter((bound) => coverage.covered / coverage.executable < bound).length,
        words: `${percent(coverage.covered, coverage.executable)} covered`,
      },
  },
  complexity: {
    label: "Complexity",
    levels: ["1–5", "6–10", "11–20", "over 20"],
    missing: "no functions",
    read: ({ complexity }) =>
      complexity === undefined
        ? undefined
        : {
            level: ["simple", "moderate", "complex", "high risk"].indexOf(complexityBand(complexity)),
            words: `complexity ${complexity}`,
          },
  },
  churn: {
    label: "Churn",
    levels: ["0–1 commits", "2–4", "5–9", "10 or more"],
    missing: "no history",
    read: ({ commits }) =>
      commits === undefined
        ? undefined
        : { level: [2, 5, 10].filter((bound) => commits >= bound).length, words: counted(commits, "commit") },
  },
};

/** All that is known of a tile, for its tooltip and for screen readers. */
export function describeMeasures(measures: Measures): string {
  const values = Object.values(METRICS).flatMap((metric) => metric.read(measures)?.words ?? []);
  return [counted(measures.lines, "line"), ...values].join(" · ");
}

export function describeWindow(days: number): string {
  return days <= 365 ? `last ${days} days` : `last ${Math.round(days / 365)} years`;
}
