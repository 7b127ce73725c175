import type { TaskOptions } from "../../model/progress";
import { LineIndex } from "./line-index";
import { SymbolIndex } from "./symbol-index";
import type { Project } from "../../graph/project";
import { SourceFollower } from "../source-follower";

export interface TextIndex {
  symbols: SymbolIndex;
  lines: LineIndex;
}

const indexes = new WeakMap<Project, TextIndex & { follower: SourceFollower }>();

/** Built when first asked for, so that indexing and other questions never pay for it. */
export async function textIndexOf(project: Project, task?: TaskOptions): Promise<TextIndex> {
  let index = indexes.get(project);
  if (!index) {
    const parts = [new SymbolIndex(), new LineIndex()] as const;
    const follower = new SourceFollower(project, {
      remove: (paths) => parts.forEach((part) => part.remove(paths)),
      add: (file) => parts.forEach((part) => part.add(file)),
    });
    indexes.set(project, (index = { symbols: parts[0], lines: parts[1], follower }));
    project.onceIdle(() => indexes.delete(project));
  }
  await index.follower.catchUp(task);
  return index;
}
