/**
 * Finds what breaks a rule. A chain of imports is searched backwards from what is forbidden, once for each wall, so each
 * import that leads there gets its shortest chain. Rejected: listing every chain, whose number has no bound.
 */
import type { Rule } from "../../config/rules";
import { type CallSite, fuseCalls } from "../../graph/call-edges";
import type { Project } from "../../graph/project";
import { isPackageFile } from "../../languages/dynamics";
import { groupBy } from "../../model/collections";
import type { ImportEdge } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import { type Sources, type Wall, type Walls, wallsOf } from "./forms";
import { moduleMatcher, partsMatcher } from "../../config/patterns";

export interface ImportBreach {
  reason: string;
  /** The edges of the statement that starts the chain: one for each name. */
  statement: ImportEdge[];
  /** The imports after it, down to the forbidden one. */
  onward: ImportEdge[];
}

export interface CallBreach {
  reason: string;
  from: string;
  to: string;
  site: CallSite;
}

export interface Verdict extends Pick<Walls, "unmatched"> {
  imports: ImportBreach[];
  calls: CallBreach[];
  /** The places in `except` of those that excuse nothing. */
  idleExceptions: number[];
}

type Step = Pick<ImportEdge, "file" | "target" | "specifier" | "name">;

export function sourcesOf({ graph }: Project): Sources {
  // A name that a package's own file lacks is a module of it that is not read, such as a compiled one.
  const imports = graph.allImports().filter(({ broken, target }) => !(broken && target && isPackageFile(target)));
  return { files: graph.files().map(({ path }) => path), imports, matchers: new Map() };
}

export function judgeRule(project: Project, rule: Rule, sources = sourcesOf(project)): Verdict {
  const { walls, unmatched } = wallsOf(rule, sources);
  const exceptions = rule.except.map(exceptionMatcher);
  const isExcused = (step: Step): boolean => exceptions.some((matches) => matches(step));
  const judged =
    rule.edge_kind === "calls" ? [] : sources.imports.filter(({ typeOnly }) => rule.include_type_only || !typeOnly);
  const imports = importBreaches(
    walls,
    judged.filter((edge) => !isExcused(edge)),
    rule.transitive,
  );
  const unexcused = exceptions.length === 0 ? imports : importBreaches(walls, judged, rule.transitive);

  const starts = new Set(unexcused.map(({ statement, reason }) => `${statement[0]!.file}\0${reason}`));
  // A call that an import already answers for is no second breach.
  const calls = callBreaches(project, rule, walls).filter(
    ({ from, reason }) => !starts.has(`${fileOfSymbol(from)}\0${reason}`),
  );
  // An import that is excused in the middle of a chain may be on no shortest one, so there it is enough that it exists.
  const inUse = [...(rule.transitive ? judged : unexcused.flatMap(({ statement }) => statement)), ...calls.map(stepOf)];
  return {
    unmatched,
    imports,
    calls: calls.filter((call) => !isExcused(stepOf(call))),
    idleExceptions: exceptions.flatMap((matches, index) => (inUse.some(matches) ? [] : index)),
  };
}

/** `importer -> imported`, or one pattern for either end. */
function exceptionMatcher(exception: string): (step: Step) => boolean {
  const [importer, imported = importer] = exception.split("->").map((end) => end.trim()) as [string, string?];
  const [isImporter, isTarget, isModule] = [
    partsMatcher([importer || "**"]),
    partsMatcher([imported]),
    moduleMatcher(imported || "**"),
  ];
  const ends = (step: Step): unknown[] => [
    isImporter(step.file),
    step.target === undefined ? isModule(step) : isTarget(step.target),
  ];
  return exception.includes("->") ? (step) => ends(step).every(Boolean) : (step) => ends(step).some(Boolean);
}

function stepOf({ from, to }: { from: string; to: string }): Step {
  return { file: fileOfSymbol(from), target: fileOfSymbol(to), specifier: "" };
}

/** What lies behind the wall may use itself. */
function crosses(wall: Wall, file: string, behind: string | undefined): boolean {
  return behind !== undefined && wall.binds(file) && wall.behind({ target: file, specifier: "" }) !== behind;
}

function importBreaches(walls: readonly Wall[], imports: readonly ImportEdge[], isTransitive: boolean): ImportBreach[] {
  const importersOf = groupBy(imports, ({ target }) => target);
  return walls.flatMap((wall) => {
    const reached = imports.flatMap((edge) => {
      const behind = wall.behind(edge);
      return behind === undefined ? [] : { edge, behind, onward: [] as ImportEdge[] };
    });
    const entered = new Set<string>();
    for (const { edge, behind, onward } of isTransitive ? reached : []) {
      const { file } = edge;
      const isBehind = wall.behind({ target: file, specifier: "" }) !== undefined;
      if (isBehind || !wall.passes(file) || entered.size === entered.add(file).size) continue;
      const chain = [edge, ...onward];
      for (const next of importersOf.get(file) ?? []) reached.push({ edge: next, behind, onward: chain });
    }
    const bound = reached.filter(({ edge, behind }) => crosses(wall, edge.file, behind));
    const statements = groupBy(
      bound,
      ({ edge: { file, line, target, specifier } }) => `${file}\0${line}\0${target ?? specifier}`,
    );
    return [...statements.values()].map((group) => ({
      reason: wall.explain(group[0]!.edge.file, group[0]!.behind),
      statement: group.map(({ edge }) => edge),
      onward: group[0]!.onward,
    }));
  });
}

function callBreaches({ graph, runtime }: Project, rule: Rule, walls: readonly Wall[]): CallBreach[] {
  if (rule.edge_kind === "imports") return [];
  const reasons = new Map<string, string | undefined>();
  const reasonFor = (call: { from: string; to: string }): string | undefined => {
    const step = stepOf(call);
    const pair = `${step.file}\0${step.target}`;
    if (!reasons.has(pair)) {
      const wall = walls.find((each) => crosses(each, step.file, each.behind(step)));
      reasons.set(pair, wall?.explain(step.file, wall.behind(step)!));
    }
    return reasons.get(pair);
  };
  const [predicted, observed] = [graph.allEdges("calls").filter(reasonFor), runtime.allCalls().filter(reasonFor)];
  const { edges } = fuseCalls(predicted, observed, { channels: rule.channels, withoutStale: true });
  return edges.flatMap((edge) => {
    // A door hands out the package's functions and objects, so only a function that the source does not lead to counts.
    if (rule.form === "door" && (edge.static || graph.symbol(edge.to)!.kind !== "function")) return [];
    const isCertain = (site: CallSite): boolean => site.evidence === "exact" || site.channel !== undefined;
    const sites = edge.sites.some(isCertain) ? edge.sites.filter(isCertain) : edge.sites.filter((site) => site.runtime);
    return sites.map((site) => ({ reason: reasonFor(edge)!, from: edge.from, to: edge.to, site }));
  });
}
