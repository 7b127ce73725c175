/**
 * Drafts checks that today's imports already keep, or nearly. Each package gets layers of its own, since one order over
 * the folders of several applications would say nothing about any of them.
 */
import { posix } from "node:path";
import type { Layer } from "../../config/config";
import { literalGlob } from "../../config/globs";
import { tomlString, tomlTable } from "../../config/write-toml";
import type { Project } from "../../graph/project";
import { compareText, getOrCreate, groupBy } from "../../model/collections";
import { counted } from "../../model/wording";
import { importEdges } from "../cycles/find-cycles";
import { findLayerViolations } from "../layering";
import { type ApartSiblings, siblingsThatKeepApart } from "./independence";
import { levelsOf, type Part } from "./levels";

/** A folder that holds more than this share of a package's files is split into its parts. */
const DOMINANT_SHARE = 0.7;
const MAX_NAMES = 3;

export interface LayerSuggestion {
  /** From the top. Empty where no part of the project imports another. */
  layers: Layer[];
  independent: ApartSiblings[];
  /** Today's imports that go against the layers, which only a cycle between parts causes. */
  violations: number;
  /** Tables for the configuration. Empty where there is nothing to suggest. */
  toml: string;
}

export function suggestLayers(project: Project): LayerSuggestion {
  const { graph } = project;
  const sources = new Set(graph.files().flatMap((file) => (file.isTest ? [] : file.path)));
  const imports = importEdges(project, { includeTypeOnly: true, includeDeferred: true }).filter(
    ({ from, to }) => sources.has(from) && sources.has(to),
  );
  const files = [...new Set(imports.flatMap(({ from, to }) => [from, to]))].sort(compareText);
  const packages = [...groupBy(files, (file) => graph.packageOf(file))].map(([path, inside]) => ({
    path,
    files: inside,
  }));
  const layers = levelsOf(packages, imports)
    .flat()
    .flatMap((each) => {
      const levels = levelsOf(splitIntoParts(each.files, "", each.files.length), imports);
      const prefix = packages.length > 1 && each.path !== "" ? `${posix.basename(each.path)}: ` : "";
      return levels.map((level) => ({ name: prefix + nameOf(level), patterns: level.map(patternOf) }));
    });
  const independent = siblingsThatKeepApart(project, files);
  const rules = independent.map((rule) => tomlTable("[[checks.rules]]", { ...rule }));
  if (layers.length < 2) return { layers: [], independent, violations: 0, toml: rules.join("\n") };
  const named = uniquelyNamed(layers);
  const violations = findLayerViolations(project, named, "imports").violations.length;
  return { layers: named, independent, violations, toml: [layersAsToml(named, violations), ...rules].join("\n") };
}

function splitIntoParts(files: string[], folder: string, total: number): Part[] {
  const childOf = (file: string): string => file.slice(0, file.indexOf("/", folder.length) + 1 || undefined);
  return [...groupBy(files, childOf)].flatMap(([path, inside]) =>
    path.endsWith("/") && inside.length > total * DOMINANT_SHARE
      ? splitIntoParts(inside, path, total)
      : { path, files: inside },
  );
}

/** The largest parts, folders before single files. */
function nameOf(parts: readonly Part[]): string {
  const largestFirst = parts.toSorted((a, b) => b.files.length - a.files.length);
  const folders = largestFirst.filter(({ path }) => path.endsWith("/"));
  const names = (folders.length > 0 ? folders : largestFirst).map(({ path }) =>
    posix.basename(path.replace(/\.\w+$/, "")),
  );
  return names.slice(0, MAX_NAMES).join(", ") + (names.length > MAX_NAMES ? ", …" : "");
}

function patternOf({ path }: Part): string {
  return literalGlob(path) + (path.endsWith("/") ? "**" : "");
}

function uniquelyNamed(layers: Layer[]): Layer[] {
  const namesakes = new Map<string, Layer[]>();
  return layers.map((layer) => {
    const count = getOrCreate(namesakes, layer.name, () => []).push(layer);
    return count === 1 ? layer : { ...layer, name: `${layer.name} (${count})` };
  });
}

function layersAsToml(layers: Layer[], violations: number): string {
  const against = `# ${counted(violations, "import goes", "imports go")} up today. "callweave check --update-baseline" accepts them.`;
  return [
    "# Drafted from the imports. A layer may use those below it. Rename and merge them as you see fit.",
    ...(violations > 0 ? [against] : []),
    "[checks.layering]",
    "enabled = true",
    "layers = [",
    ...layers.map(
      ({ name, patterns }) => `  { name = ${tomlString(name)}, patterns = [${patterns.map(tomlString).join(", ")}] },`,
    ),
    "]\n",
  ].join("\n");
}
