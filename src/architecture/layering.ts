import type { LAYER_EDGE_KINDS } from "../config/check-settings";
import type { Layer } from "../config/config";
import { globMatcher } from "../config/globs";
import { compareText } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import { type CallSite, fuseCalls } from "../graph/call-edges";
import { oncePerStatement } from "../graph/imports";
import type { Project } from "../graph/project";

export type LayerEdgeKind = (typeof LAYER_EDGE_KINDS)[number];

/**
 * - `import` and `call` are certain from the source. An edge on a channel that the check lists is a `call` too.
 * - `possible_call` may go up, through an override or a callback, which is how a dependency is inverted.
 * - `runtime_only` was seen going up, though the source does not predict it.
 */
export type ViolationKind = "import" | "call" | "possible_call" | "runtime_only";

export interface LayerViolation {
  kind: ViolationKind;
  /** For an import, the two modules. */
  from: GraphSymbol;
  to: GraphSymbol;
  fromLayer: string;
  toLayer: string;
  /** In the file of `from`. */
  line: number;
  column: number;
  typeOnly?: boolean;
  site?: CallSite;
}

export interface UnmatchedPattern {
  layerIndex: number;
  patternIndex: number;
  message: string;
}

export interface LayerAssignment {
  /** The index of each layered file's layer. The top layer is 0. */
  layerOf: Map<string, number>;
  unmatched: UnmatchedPattern[];
}

/** A file belongs to the first layer with a pattern that matches it. */
export function assignLayers(project: Project, layers: readonly Layer[]): LayerAssignment {
  const paths = project.graph.files().map((file) => file.path);
  const assignment: LayerAssignment = { layerOf: new Map(), unmatched: [] };
  layers.forEach(({ name, patterns }, layerIndex) => {
    patterns.forEach((pattern, patternIndex) => {
      const matched = paths.filter(globMatcher(pattern));
      for (const path of matched) if (!assignment.layerOf.has(path)) assignment.layerOf.set(path, layerIndex);
      const message = `The pattern "${pattern}" of layer "${name}" matches no indexed file.`;
      if (matched.length === 0) assignment.unmatched.push({ layerIndex, patternIndex, message });
    });
  });
  return assignment;
}

/** The imports and calls that go from a layer to one above it, by file and line. Stale observations are none. */
export function findLayerViolations(
  project: Project,
  layers: readonly Layer[],
  edgeKind: LayerEdgeKind = "any",
): LayerAssignment & { violations: LayerViolation[] } {
  const { graph } = project;
  const assignment = assignLayers(project, layers);
  const layerOf = (id: string): number => assignment.layerOf.get(fileOfSymbol(id)) ?? NaN;
  const goesUp = ({ from, to }: { from: string; to: string }): boolean => layerOf(from) > layerOf(to);
  const endsOf = (from: string, to: string): Omit<LayerViolation, "kind" | "line" | "column"> => ({
    from: graph.symbol(from)!,
    to: graph.symbol(to)!,
    fromLayer: layers[layerOf(from)]!.name,
    toLayer: layers[layerOf(to)]!.name,
  });
  const imports =
    edgeKind === "calls"
      ? []
      : graph.allImports().filter(({ file, target }) => goesUp({ from: file, to: target ?? file }));
  const [predicted, observed] =
    edgeKind === "imports" ? [[], []] : [graph.allEdges("calls"), project.runtime.allCalls()];
  const { channels } = project.config.config.checks.layering;
  const calls = fuseCalls(predicted.filter(goesUp), observed.filter(goesUp), { channels, withoutStale: true }).edges;

  const violations: LayerViolation[] = [];
  for (const { file, target, line, column, typeOnly } of oncePerStatement(imports)) {
    violations.push({ kind: "import", ...endsOf(file, target!), line, column, typeOnly });
  }
  for (const edge of calls) {
    const ends = endsOf(edge.from, edge.to);
    // A trace may put a call that spans lines on another of them, which must not count as a second violation.
    for (const site of edge.sites.filter((each) => each.static || edge.evidence !== "exact")) {
      const kind = !site.static ? "runtime_only" : site.evidence === "exact" || site.channel ? "call" : "possible_call";
      violations.push({
        kind,
        ...ends,
        line: site.line ?? Math.max(1, ends.from.line),
        column: site.column ?? 0,
        site,
      });
    }
  }
  violations.sort((a, b) => compareText(a.from.file, b.from.file) || a.line - b.line || a.column - b.column);
  return { ...assignment, violations };
}
