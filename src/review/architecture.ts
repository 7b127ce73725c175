import { groupBy } from "../model/collections";
import { fileOfSymbol } from "../model/symbol-ids";
import type { Comparison } from "../changes/comparison";
import { baselineMatcher, readBaseline } from "../architecture/checks/baseline";
import { layeringFindings } from "../architecture/checks/graph-checks";
import { ruleFindings } from "../architecture/checks/rules-check";
import { type Cycle, type CycleEdge, findCycles } from "../architecture/cycles/find-cycles";
import type { Project } from "../graph/project";
import type { Change } from "./change";
import type { GraphFinding } from "./finding";

const MAX_LOOP_SHOWN = 12;

/** The cycles that tie together what no cycle did before, with the settings of `[checks.cycles]`. */
export function newCycles({ before, after }: Comparison, change: Change): GraphFinding[] {
  const settings = after.config.config.checks.cycles;
  const cyclesOf = (side: Project): Cycle[] =>
    findCycles(side, {
      scope: settings.scope,
      provenance: "static",
      minSize: settings.min_size,
      includeTypeOnly: settings.include_type_only,
      includeDeferred: settings.include_deferred,
    }).cycles;
  const earlier = new Map(cyclesOf(before).flatMap((cycle) => cycle.members.map((id) => [change.idAfter(id), cycle])));
  const isBaselined = baselineMatcher(readBaseline(after));
  const siteOf = ({ from, line = 1 }: CycleEdge): { file: string; line: number } => ({
    file: fileOfSymbol(from),
    line,
  });

  return cyclesOf(after).flatMap(({ members, edges }): GraphFinding[] => {
    const fresh = edges.filter(({ from, to }) => !earlier.has(from) || earlier.get(from) !== earlier.get(to));
    if (fresh.length === 0 || isBaselined({ fingerprint: "", members })) return [];
    const closing = fresh.find((edge) => change.isChangedLine(siteOf(edge).file, siteOf(edge).line)) ?? fresh[0]!;
    const loop = [closing, ...shortestRoute(edges, closing.to, closing.from)];
    const shown = loop.slice(0, MAX_LOOP_SHOWN);
    const route = [closing.from, ...shown.map(({ to }) => to), ...(shown.length < loop.length ? ["…"] : [])];
    const [kind, verb] = settings.scope === "module" ? ["import", "imports"] : ["call", "calls"];
    return [
      {
        kind: "cycle",
        severity: settings.severity,
        ...siteOf(closing),
        message: `This closes a new ${kind} cycle: \`${route.join(" → ")}\`.`,
        evidence: shown.map((edge) => ({ ...siteOf(edge), note: `${edge.from} ${verb} ${edge.to}` })),
      },
    ];
  });
}

function shortestRoute(edges: readonly CycleEdge[], start: string, end: string): CycleEdge[] {
  const outgoing = groupBy(edges, ({ from }) => from);
  const reachedBy = new Map<string, CycleEdge | undefined>([[start, undefined]]);
  for (const id of reachedBy.keys())
    for (const edge of outgoing.get(id) ?? []) if (!reachedBy.has(edge.to)) reachedBy.set(edge.to, edge);
  const route: CycleEdge[] = [];
  for (let edge = reachedBy.get(end); edge; edge = reachedBy.get(edge.from)) route.push(edge);
  return route.reverse();
}

/** The violations of the layers and the rules that neither the earlier code nor the baseline has. */
export function newLayerViolations({ before, after }: Comparison, change: Change): GraphFinding[] {
  const { layering, rules } = after.config.config.checks;
  if (!layering.enabled && rules.length === 0) return [];
  const checks = [layering.enabled ? layeringFindings : [], ruleFindings].flat();
  const violationsOf = (side: Project): ReturnType<typeof layeringFindings> =>
    checks.flatMap((find) => find(withoutTraces(side))).filter(({ rule }) => rule !== "config");
  const renamed = (fingerprint: string): string =>
    fingerprint.replace(
      /^(\S+) (.*) -> (.*)$/,
      (_, kind: string, from: string, to: string) => `${kind} ${change.idAfter(from)} -> ${change.idAfter(to)}`,
    );
  const known = new Set(violationsOf(before).map(({ fingerprint }) => renamed(fingerprint)));
  const isBaselined = baselineMatcher(readBaseline(after));
  return violationsOf(after)
    .filter((finding) => !known.has(finding.fingerprint) && !isBaselined(finding))
    .map(({ severity, file, line, message, related }) => ({
      kind: "layering",
      severity,
      file,
      line,
      message,
      evidence: related.map((each) => ({ file: each.file, line: each.line, note: each.message })),
    }));
}

/** A trace was made on one side of the change at most, so it cannot tell what is new. */
function withoutTraces(side: Project): Project {
  return Object.create(side, { runtime: { value: { allCalls: () => [] } } }) as Project;
}
