import { compareText, getOrCreate } from "../model/collections";
import type { GraphSymbol, SymbolKind } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import { allCallEdges } from "../graph/call-edges";
import type { Project } from "../graph/project";

export interface Hub {
  symbol: GraphSymbol;
  /** How many distinct symbols use it. */
  fanIn: number;
  /** How many files those are in. */
  files: number;
}

export interface HubOptions {
  kind?: SymbolKind;
  minFanIn?: number;
  /** Counts only calls that mean this very function. A wrapper or `__getattr__` gets the calls of all that it stands for. */
  onlyNamed?: boolean;
}

/**
 * The most used first. A function is used by its callers, static or freshly observed. Where `kind` asks for them, a
 * class is used by outside callers of it or its methods, a module by its importers, and a variable by its readers.
 */
export function findHubs(project: Project, { kind, minFanIn = 1, onlyNamed = false }: HubOptions): Hub[] {
  const symbols = new Map(project.graph.allSymbols().map((symbol) => [symbol.id, symbol]));
  const ownerOf = (id: string): string => {
    const symbol = symbols.get(id);
    return kind === "class" && symbol?.kind === "method" ? symbol.parent! : id;
  };
  const users = new Map<string, Set<string>>();
  for (const { from, to } of usesOf(project, kind, onlyNamed)) {
    if (ownerOf(from) !== ownerOf(to)) getOrCreate(users, ownerOf(to), () => new Set()).add(from);
  }
  const hubs: Hub[] = [];
  for (const [id, ids] of users) {
    const symbol = symbols.get(id);
    if (!symbol || ids.size < minFanIn || (kind && symbol.kind !== kind)) continue;
    hubs.push({ symbol, fanIn: ids.size, files: new Set([...ids].map((user) => symbols.get(user)?.file)).size });
  }
  return hubs.sort((a, b) => b.fanIn - a.fanIn || compareText(a.symbol.id, b.symbol.id));
}

function usesOf(project: Project, kind: SymbolKind | undefined, onlyNamed: boolean): { from: string; to: string }[] {
  const { graph } = project;
  if (kind === "module")
    return graph.allImports().flatMap(({ file, target }) => (target ? { from: file, to: target } : []));
  const { channels } = project.config.config.checks.hubs;
  if (kind === "variable") return graph.allEdges("references").filter((edge) => edge.evidence !== "guess");
  const { edges } = allCallEdges(project, { channels, withoutStale: true });
  if (!onlyNamed) return edges;
  const isInner = (id: string): boolean => graph.symbol(graph.symbol(id)?.parent ?? "")?.kind === "function";
  const named = new Set(edges.flatMap(({ to, evidence }) => (evidence === "exact" ? to : [])));
  return edges.filter(({ from, to, evidence, runtime }) =>
    isInner(to)
      ? evidence === "exact" && fileOfSymbol(from) === fileOfSymbol(to)
      : evidence === "exact" || (runtime && named.has(to)),
  );
}
