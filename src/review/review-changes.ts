/**
 * A finding that is wrong costs more trust than one that is missing. Review compares the graph before and after a
 * change, and calls a break an error only where the facts prove it; anything less says what is in doubt.
 */
import { throwIfCancelled } from "../model/errors";
import type { TaskOptions } from "../model/progress";
import { counted } from "../model/wording";
import { type ChangeImpact, impactOfComparison } from "../changes/change-impact";
import { type ChangeRequest, compareChanges, type Comparison } from "../changes/comparison";
import type { Project } from "../graph/project";
import { forgottenFiles, higherComplexity } from "./advice";
import { newCycles, newLayerViolations } from "./architecture";
import { brokenImports } from "./broken-imports";
import { Change } from "./change";
import { changedSignatures } from "./changed-signatures";
import { type GraphFinding, gravestFirst, withoutRepeats } from "./finding";
import { leftDead } from "./left-dead";
import { lostDefaults } from "./lost-defaults";
import { lostImplementations } from "./lost-implementations";
import { lostMembers } from "./lost-members";
import { misfitCalls } from "./misfit-calls";
import { misfitOverrides } from "./misfit-overrides";
import { missingMembers } from "./missing-members";
import { lostNames } from "./packages/lost-names";
import { refusedCalls } from "./packages/refused-calls";
import { lostInMarkup } from "./templates";
import { unboundNames } from "./unbound-names";
import { unmigrated } from "./unmigrated";
import { untestedLines } from "./untested";
import { lostGuards, lostKeys } from "./wiring";

const PROOFS = [
  brokenImports,
  unboundNames,
  missingMembers,
  lostMembers,
  lostDefaults,
  unmigrated,
  lostImplementations,
  lostNames,
  refusedCalls,
  lostInMarkup,
];

/** What the graph alone finds wrong with a change. Plain data. */
export interface GraphReview {
  impact: ChangeImpact;
  /** The gravest first. */
  findings: GraphFinding[];
  warnings: string[];
}

export function reviewChanges(project: Project, request: ChangeRequest = {}): Promise<GraphReview> {
  return compareChanges(project, request, (comparison) => reviewComparison(project, comparison, request));
}

export async function reviewComparison(
  project: Project,
  comparison: Comparison,
  task: TaskOptions,
): Promise<GraphReview> {
  const impact = impactOfComparison(comparison);
  const forgotten = await forgottenFiles(project, comparison, task);
  const findings = [
    ...(await findBreaks(comparison, task)),
    ...(await leftDead(comparison, new Change(comparison))),
    ...untestedLines(comparison, impact.uncovered),
    ...higherComplexity(comparison),
    ...forgotten.findings,
  ];
  const warnings = [...impact.warnings, ...forgotten.warnings];
  const untraced = impact.uncovered.filter(({ status }) => status === "not_traced").length;
  if (untraced > 0)
    warnings.push(
      `Whether tests run ${counted(untraced, "changed range")} is not known until \`callweave affected --run\`.`,
    );
  for (const { path, problem } of comparison.files) {
    const reason = problem ?? comparison.after.graph.file(path)?.problem;
    if (reason !== undefined) warnings.push(`${path} was not reviewed in full: ${reason}.`);
  }
  return { impact, findings: gravestFirst(findings), warnings };
}

/** Removed names that are still used, calls and overrides that no longer fit, new cycles and layering violations. */
export async function findBreaks(
  comparison: Comparison,
  { signal, onProgress }: TaskOptions = {},
): Promise<GraphFinding[]> {
  if (comparison.files.length === 0) return [];
  onProgress?.({ phase: "Looking for breaks" });
  const change = new Change(comparison);
  const groups = [
    newCycles(comparison, change),
    newLayerViolations(comparison, change),
    lostKeys(comparison, change),
    lostGuards(comparison, change),
  ];
  for (const find of PROOFS) {
    throwIfCancelled(signal);
    groups.push(await find(change));
  }
  for (const changed of await changedSignatures(change)) {
    throwIfCancelled(signal);
    groups.push(await misfitCalls(change, changed), await misfitOverrides(change, changed));
  }
  return withoutRepeats(groups.flat());
}
