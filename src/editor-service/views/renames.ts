/** A view and the pinned side bar hold an id, which a rename changes. This finds the symbol again. */
import type { Project } from "../../graph/project";
import type { GraphSymbol } from "../../model/graph";

const MOST_REMEMBERED = 200;

/** A symbol as it was when last asked for, with all that its file declared then. */
interface Sighting {
  symbol: GraphSymbol;
  beside: Set<string>;
  namesakes: Set<string>;
}

const sightings = new WeakMap<Project, Map<string, Sighting>>();

/** Today's id of the symbol that had this one when it was last asked for. The id itself where that is not known. */
export function followRename(project: Project, id: string): string {
  const { graph } = project;
  if (!sightings.has(project)) sightings.set(project, new Map());
  const known = sightings.get(project)!;
  const symbol = graph.symbol(id) ?? (known.has(id) ? successorOf(project, known.get(id)!) : undefined);
  if (!symbol) return id;
  const idsOf = (symbols: GraphSymbol[]): Set<string> => new Set(symbols.map((each) => each.id));
  known.delete(symbol.id);
  known.set(symbol.id, {
    symbol,
    beside: idsOf(declaredIn(project, symbol)),
    namesakes: idsOf(graph.symbolsNamed(symbol.name)),
  });
  if (known.size > MOST_REMEMBERED) known.delete(known.keys().next().value!);
  return symbol.id;
}

function declaredIn({ graph }: Project, { file, kind }: GraphSymbol): GraphSymbol[] {
  if (kind === "field") return graph.fieldsIn(file);
  if (kind !== "route") return graph.symbolsIn(file);
  return graph.entryPoints().flatMap((entry) => (entry.file === file ? (graph.symbol(entry.id) ?? []) : []));
}

/** Only a symbol that is new can be it, and only where no other fits as well. */
function successorOf(project: Project, { symbol: old, beside, namesakes }: Sighting): GraphSymbol | undefined {
  const only = (symbols: GraphSymbol[]): GraphSymbol | undefined => (symbols.length === 1 ? symbols[0] : undefined);
  const fresh = declaredIn(project, old).filter(({ id, kind }) => kind === old.kind && !beside.has(id));
  const moved = project.graph.symbolsNamed(old.name).filter(({ id, hash }) => hash === old.hash && !namesakes.has(id));
  const isAlike = ({ parent, startLine, endLine, complexity }: GraphSymbol): boolean =>
    parent === old.parent && endLine - startLine === old.endLine - old.startLine && complexity === old.complexity;
  const parameters = ({ signature = "" }: GraphSymbol): string => signature.replace(/^[^(]*/, "");
  const alike = fresh.filter((each) => isAlike(each) && parameters(each) === parameters(old));
  return only(moved) ?? only(alike.filter(({ line }) => line === old.line)) ?? only(alike);
}
