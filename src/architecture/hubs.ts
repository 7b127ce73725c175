import { compareText, getOrCreate } from "../model/collections";
import type { GraphSymbol, SymbolKind } from "../model/graph";
import { allCallEdges } from "../graph/call-edges";
import type { Project } from "../graph/project";

export interface Hub {
  symbol: GraphSymbol;
  /** How many distinct symbols use it. */
  fanIn: number;
  /** How many files those are in. */
  files: number;
}

/**
 * The most used first. A function is used by its callers, static or freshly observed. Where `kind` asks for them, a
 * class is used by outside callers of it or its methods, a module by its importers, and a variable by its readers.
 */
export function findHubs(project: Project, { kind, minFanIn = 1 }: { kind?: SymbolKind; minFanIn?: number }): Hub[] {
  const symbols = new Map(project.graph.allSymbols().map((symbol) => [symbol.id, symbol]));
  const ownerOf = (id: string): string => {
    const symbol = symbols.get(id);
    return kind === "class" && symbol?.kind === "method" ? symbol.parent! : id;
  };
  const users = new Map<string, Set<string>>();
  for (const { from, to } of usesOf(project, kind)) {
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

function usesOf(project: Project, kind: SymbolKind | undefined): { from: string; to: string }[] {
  const { graph } = project;
  if (kind === "module")
    return graph.allImports().flatMap(({ file, target }) => (target ? { from: file, to: target } : []));
  const { channels } = project.config.config.checks.hubs;
  if (kind === "variable") return graph.allEdges("references").filter((edge) => edge.evidence !== "guess");
  return allCallEdges(project, { channels, withoutStale: true }).edges;
}
