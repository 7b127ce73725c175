import { posix } from "node:path";
import { literalGlob } from "../../config/globs";
import type { Project } from "../../graph/project";
import { standsForFolder } from "../../languages/registry";
import { getOrCreate } from "../../model/collections";

/** A draft with more rules than this is not read. */
const MAX_RULES = 5;

export interface ApartSiblings {
  name: string;
  independent: string[];
}

/**
 * The folders whose subfolders never import each other, the largest first.
 * @param files The source that imports or is imported. A folder with none has nothing to keep apart.
 */
export function siblingsThatKeepApart({ graph }: Project, files: readonly string[]): ApartSiblings[] {
  const subfolders = new Map<string, Set<string>>();
  const sizes = new Map<string, number>();
  for (const file of files) {
    for (let folder = posix.dirname(file); folder !== "."; folder = posix.dirname(folder)) {
      const parent = posix.dirname(folder);
      getOrCreate(subfolders, parent, () => new Set<string>()).add(folder);
      sizes.set(parent, (sizes.get(parent) ?? 0) + 1);
    }
  }
  // Tests count here, since the rule will judge them too.
  for (const { file, target } of graph.allImports()) {
    const [from, to] = [file.split("/").slice(0, -1), (target ?? file).split("/").slice(0, -1)];
    const fork = from.findIndex((name, depth) => name !== to[depth]);
    if (fork < 0 || fork >= to.length) continue;
    const siblings = subfolders.get(from.slice(0, fork).join("/") || ".");
    if ([from, to].every((names) => siblings?.has(names.slice(0, fork + 1).join("/")))) siblings!.clear();
  }
  const paths = graph.files().map(({ path }) => path);
  // Two languages' folders at the top keep apart without a rule.
  return [...subfolders]
    .filter(([parent, folders]) => parent !== "." && folders.size > 1)
    .sort(([a], [b]) => sizes.get(b)! - sizes.get(a)!)
    .slice(0, MAX_RULES)
    .map(([parent, folders]) => {
      const childOf = (path: string): string =>
        path.slice(0, path.indexOf("/", parent.length + 1) + 1 || undefined).replace(/\/$/, "");
      const children = paths.filter((path) => path.startsWith(`${parent}/`)).map(childOf);
      const holdsNoMore = children.every((child) => folders.has(child) || standsForFolder(child));
      const independent = holdsNoMore ? [`${literalGlob(parent)}/*`] : [...folders].map(literalGlob);
      return { name: `the parts of ${parent} stay apart`, independent };
    });
}
