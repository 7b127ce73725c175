import { basename } from "node:path";
import { getOrCreate } from "../../model/collections";
import { LINK_FLAGS, type MapItem, type MapLink, METRICS, type ModuleMap } from "../../model/module-map";
import type { TaskOptions } from "../../model/progress";
import { allCallEdges } from "../../graph/call-edges";
import { oncePerStatement } from "../../graph/imports";
import { findLayerViolations } from "../../architecture/layering";
import type { Project } from "../../graph/project";
import { measure } from "../measures";
import { MapTree } from "./map-tree";

const cache = new WeakMap<Project, { key: string; tree: MapTree }>();

/** Kept until the code, the traces or the layers change, since each step of drilling asks for it. */
export function mapTreeOf(project: Project): MapTree {
  const key = JSON.stringify([project.graph.revision, project.runtime.summary(), project.config.config]);
  if (!cache.has(project)) project.onceIdle(() => cache.delete(project));
  if (cache.get(project)?.key !== key) cache.set(project, { key, tree: new MapTree(moduleMap(project)) });
  return cache.get(project)!.tree;
}

/** The map with every colouring, for a page that has no engine to ask. */
export async function offlineModuleMap(project: Project, task?: TaskOptions): Promise<ModuleMap> {
  const { map, ids } = mapTreeOf(project);
  const measures = {} as NonNullable<ModuleMap["measures"]>;
  for (const metric of METRICS) {
    const { valueOf } = await measure(project, metric, task);
    measures[metric] = ids.map((id) => valueOf(id) ?? null);
  }
  return { ...map, measures };
}

function moduleMap(project: Project): ModuleMap {
  const { graph } = project;
  const { config } = project.config;
  const { layers, edge_kind: edgeKind } = config.checks.layering;
  const { layerOf, violations } =
    layers.length > 0
      ? findLayerViolations(project, layers, edgeKind)
      : { layerOf: new Map<string, number>(), violations: [] };
  const items: MapItem[] = [{ name: "", kind: "folder", parent: -1 }];
  const indexes = new Map([["", 0]]);
  const add = (id: string, item: MapItem): number => getOrCreate(indexes, id, () => items.push(item) - 1);
  for (const { path, isTest, status } of graph.files()) {
    if (status === "skipped") continue;
    const steps = path.split(/(?<=\/)/);
    let parent = 0;
    steps
      .slice(0, -1)
      .forEach((name, at) => (parent = add(steps.slice(0, at + 1).join(""), { name, kind: "folder", parent })));
    add(path, { name: steps.at(-1)!, kind: "module", parent, layer: layerOf.get(path), isTest: isTest || undefined });
  }
  const symbols = graph.allSymbols().filter(({ kind }) => kind !== "module");
  const callEdges = allCallEdges(project).edges;
  const linked = new Set(callEdges.flatMap(({ from, to }) => [from, to]));
  for (const { id, kind, file, parent = file, qualifiedName, line } of symbols) {
    if (kind === "variable" && !linked.has(id)) continue;
    const isNested = parent !== file && indexes.has(parent) && id.startsWith(`${parent}.`);
    const name = isNested ? id.slice(parent.length + 1) : qualifiedName;
    add(id, { name, kind, parent: indexes.get(isNested ? parent : file)!, line });
  }

  // A call that only may go up is how a dependency is inverted, so it is no violation.
  const upward = new Set(
    violations.filter(({ kind }) => kind !== "possible_call").map(({ from, to }) => `${from.id}\n${to.id}`),
  );
  const links: MapLink[] = [];
  const link = (from: string, to: string, line: number, flags: number, count: number): void => {
    const [source, target] = [indexes.get(from), indexes.get(to)];
    const violation = upward.has(`${from}\n${to}`) ? LINK_FLAGS.violation : 0;
    if (source !== undefined && target !== undefined) links.push([source, target, line, flags | violation, count]);
  };
  for (const { file, target, line } of oncePerStatement(graph.allImports())) {
    if (target !== undefined) link(file, target, line, LINK_FLAGS.import | LINK_FLAGS.static, 0);
  }
  for (const { from, to, sites } of callEdges) {
    for (const site of sites) {
      const flags =
        (site.static ? LINK_FLAGS.static : 0) |
        (site.runtime ? LINK_FLAGS.runtime : 0) |
        (site.evidence === "possible" ? LINK_FLAGS.possible : 0) |
        (site.channel ? LINK_FLAGS.carried : 0) |
        (site.channel === "http" && graph.symbol(to)?.kind === "route" ? LINK_FLAGS.request : 0) |
        (site.stale ? LINK_FLAGS.stale : 0);
      link(from, to, site.line ?? Math.max(1, graph.symbol(from)?.line ?? 1), flags, site.count);
    }
  }
  return { name: config.project.name ?? basename(project.root), layers: layers.map(({ name }) => name), items, links };
}
