import type { Layer } from "../config/config";
import { compareText, getOrCreate, groupBy } from "../model/collections";
import { counted } from "../model/wording";
import { edgesToCut } from "./cycles/breaking";
import { stronglyConnected } from "./cycles/components";
import { importEdges } from "./cycles/find-cycles";
import { findLayerViolations } from "./layering";
import type { Project } from "../graph/project";

/** A folder that holds more than this share of the files is split into its parts. */
const DOMINANT_SHARE = 0.7;

export interface LayerSuggestion {
  /** From the top. Empty where no part of the project imports another. */
  layers: Layer[];
  /** Today's imports that go against them, which only a cycle between parts causes. */
  violations: number;
  /** A `[checks.layering]` table for the configuration. */
  toml: string;
}

/** Drafts layers from today's imports: each folder or file goes just above the highest that it imports. */
export function suggestLayers(project: Project): LayerSuggestion {
  const sources = new Set(project.graph.files().flatMap((file) => (file.isTest ? [] : file.path)));
  const imports = importEdges(project, { includeTypeOnly: true, includeDeferred: true }).filter(
    ({ from, to }) => sources.has(from) && sources.has(to),
  );
  const files = [...new Set(imports.flatMap(({ from, to }) => [from, to]))].sort(compareText);
  const parts = splitIntoParts(files, "", files.length);
  const partOf = new Map(parts.flatMap((part, index) => part.files.map((file) => [file, index] as const)));

  const weights = parts.map(() => new Map<number, number>());
  for (const edge of imports) {
    const [from, to] = [partOf.get(edge.from)!, partOf.get(edge.to)!];
    // An import that is put off is often the one that its author knew to go the wrong way.
    const weight = edge.import!.typeOnly || edge.import!.deferred ? 1 : 4;
    if (from !== to) weights[from]!.set(to, (weights[from]!.get(to) ?? 0) + weight);
  }
  const heights = heightsOf(weights);
  const levels = groupBy(parts, (part) => heights[parts.indexOf(part)]!);
  const layers = uniquelyNamed([...levels].sort(([a], [b]) => b - a).map(([, level]) => layerOf(level)));
  if (layers.length < 2) return { layers: [], violations: 0, toml: "" };
  const violations = findLayerViolations(project, layers, "imports").violations.length;
  return { layers, violations, toml: layersAsToml(layers, violations) };
}

interface Part {
  /** A file, or a folder with `/` at its end. */
  path: string;
  files: string[];
}

function splitIntoParts(files: string[], folder: string, total: number): Part[] {
  const childOf = (file: string): string => file.slice(0, file.indexOf("/", folder.length) + 1 || undefined);
  return [...groupBy(files, childOf)].flatMap(([path, inside]) =>
    path.endsWith("/") && inside.length > total * DOMINANT_SHARE
      ? splitIntoParts(inside, path, total)
      : { path, files: inside },
  );
}

/** Of two parts that import each other, the one that does so less goes below. */
function heightsOf(weights: Map<number, number>[]): number[] {
  const successors = weights.map((targets, from) =>
    [...targets].flatMap(([to, weight]) => (weight >= (weights[to]!.get(from) ?? 0) ? to : [])),
  );
  for (const [from, to] of edgesToCut(successors)) successors[from] = successors[from]!.filter((other) => other !== to);
  const heights = weights.map(() => 0);
  for (const part of stronglyConnected(successors).flat()) {
    heights[part] = successors[part]!.reduce((highest, below) => Math.max(highest, heights[below]! + 1), 0);
  }
  return heights;
}

function layerOf(parts: Part[]): Layer {
  const { path } = parts.toSorted((a, b) => b.files.length - a.files.length)[0]!;
  const name = path
    .replace(/\/$|\.\w+$/, "")
    .split("/")
    .at(-1)!;
  const literal = (text: string): string => text.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
  return { name, patterns: parts.map((part) => literal(part.path) + (part.path.endsWith("/") ? "**" : "")) };
}

function uniquelyNamed(layers: Layer[]): Layer[] {
  const namesakes = new Map<string, Layer[]>();
  return layers.map((layer) => {
    const count = getOrCreate(namesakes, layer.name, () => []).push(layer);
    return count === 1 ? layer : { ...layer, name: `${layer.name} (${count})` };
  });
}

function layersAsToml(layers: Layer[], violations: number): string {
  // A JSON string is a TOML string too, except that TOML wants the delete character escaped.
  const quoted = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");
  const against = `# ${counted(violations, "import goes", "imports go")} up today. "callweave check --update-baseline" accepts them.`;
  return [
    "# Drafted from the imports. A layer may use those below it. Rename and merge them as you see fit.",
    ...(violations > 0 ? [against] : []),
    "[checks.layering]",
    "enabled = true",
    "layers = [",
    ...layers.map(
      ({ name, patterns }) => `  { name = ${quoted(name)}, patterns = [${patterns.map(quoted).join(", ")}] },`,
    ),
    "]\n",
  ].join("\n");
}
