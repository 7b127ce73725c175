import type { Layer, LAYER_EDGE_KINDS } from "../config/config";
import { globMatcher } from "../config/globs";
import { compareText } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { allCallEdges, type CallSite } from "./call-edges";
import { oncePerStatement } from "./imports";
import type { Project } from "./project";

export type LayerEdgeKind = (typeof LAYER_EDGE_KINDS)[number];

/**
 * - `import` and `call` are certain from the source.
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
  const symbols = new Map(graph.allSymbols().map((symbol) => [symbol.id, symbol]));
  const upward = (fromId: string, toId: string): Omit<LayerViolation, "kind" | "line" | "column"> | undefined => {
    const [from, to] = [symbols.get(fromId), symbols.get(toId)];
    if (!from || !to) return undefined;
    const [lower, upper] = [assignment.layerOf.get(from.file), assignment.layerOf.get(to.file)];
    if (lower === undefined || upper === undefined || lower <= upper) return undefined;
    return { from, to, fromLayer: layers[lower]!.name, toLayer: layers[upper]!.name };
  };

  const violations: LayerViolation[] = [];
  for (const { file, target, line, column, typeOnly } of edgeKind === "calls"
    ? []
    : oncePerStatement(graph.allImports())) {
    const ends = target === undefined ? undefined : upward(file, target);
    if (ends) violations.push({ kind: "import", ...ends, line, column, typeOnly });
  }
  for (const edge of edgeKind === "imports" ? [] : allCallEdges(project, { withoutStale: true }).edges) {
    const ends = upward(edge.from, edge.to);
    if (!ends) continue;
    // A trace may put a call that spans lines on another of them, which must not count as a second violation.
    for (const site of edge.sites.filter((each) => each.static || edge.evidence !== "exact")) {
      const kind = !site.static ? "runtime_only" : site.evidence === "exact" ? "call" : "possible_call";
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
