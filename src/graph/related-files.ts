import { compareText, getOrCreate } from "../model/collections";
import { callEdgesFrom, callEdgesTo } from "./call-edges";
import { oncePerStatement } from "./imports";
import type { Project } from "./project";

export type FileRelation = "imports" | "imported_by" | "calls" | "called_by" | "co_changed";

export interface RelatedFile {
  file: string;
  depth: number;
  /** The nearer file that it is related to. */
  through: string;
  /** How many import lines, pairs of caller and callee, or shared commits, seen from `through`. */
  relations: Partial<Record<FileRelation, number>>;
}

/**
 * A file's neighbours, the nearest and most closely tied first.
 * @param coChanges The number of commits that the file shares with each other file.
 */
export function relatedFiles(
  project: Project,
  file: string,
  maxDepth = 1,
  coChanges: ReadonlyMap<string, number> = new Map(),
): RelatedFile[] {
  const related: RelatedFile[] = [];
  const depths = new Map([[file, 0]]);
  for (const [through, depth] of depths) {
    if (depth >= maxDepth) break;
    for (const [other, relations] of neighboursOf(project, through, depth === 0 ? coChanges : new Map())) {
      if (depths.has(other)) continue;
      depths.set(other, depth + 1);
      related.push({ file: other, depth: depth + 1, through, relations });
    }
  }
  return related.sort((a, b) => a.depth - b.depth || closeness(b) - closeness(a) || compareText(a.file, b.file));
}

/** Logarithms let ties of several kinds outweigh many ties of one kind. */
function closeness({ relations }: RelatedFile): number {
  return Object.values(relations).reduce((sum, count) => sum + Math.log2(1 + count), 0);
}

function neighboursOf(
  project: Project,
  file: string,
  coChanges: ReadonlyMap<string, number>,
): Map<string, RelatedFile["relations"]> {
  const { graph } = project;
  const neighbours = new Map<string, RelatedFile["relations"]>();
  const add = (other: string | undefined, relation: FileRelation, count = 1): void => {
    if (other === undefined) return;
    const relations = getOrCreate(neighbours, other, (): RelatedFile["relations"] => ({}));
    relations[relation] = (relations[relation] ?? 0) + count;
  };
  for (const edge of oncePerStatement(graph.importsIn(file))) add(edge.target, "imports");
  for (const edge of oncePerStatement(graph.importersOf(file))) add(edge.file, "imported_by");
  for (const { id } of graph.symbolsIn(file)) {
    for (const edge of callEdgesFrom(project, id).edges) add(graph.symbol(edge.to)?.file, "calls");
    for (const edge of callEdgesTo(project, id).edges) add(graph.symbol(edge.from)?.file, "called_by");
  }
  for (const [other, commits] of coChanges) add(other, "co_changed", commits);
  return neighbours;
}
