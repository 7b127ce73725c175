import { partsMatcher } from "../config/patterns";
import { graphPath } from "./lookup";
import type { Project } from "./project";

export const TEST_CHOICES = ["include", "exclude", "only"] as const;

export interface Scope {
  tests?: (typeof TEST_CHOICES)[number];
  /** A glob, a folder or a file. */
  path?: string;
}

/** Whether a file's rows belong in a list. */
export function scopeFilter(project: Project, { tests = "include", path }: Scope): (file: string) => boolean {
  const glob = path === undefined ? "." : graphPath(project, path);
  // As in a search tool, a pattern with no folder holds at any depth.
  const isInPath =
    glob === "." ? () => true : partsMatcher([glob.includes("/") || !glob.includes("*") ? glob : `**/${glob}`]);
  return (file) =>
    Boolean(isInPath(file)) &&
    (tests === "include" || (project.graph.file(file)?.isTest === true) === (tests === "only"));
}

export function inScope<Item>(
  project: Project,
  scope: Scope,
  items: readonly Item[],
  fileOf: (item: Item) => string,
): Item[] {
  const includes = scopeFilter(project, scope);
  return items.filter((item) => includes(fileOf(item)));
}
