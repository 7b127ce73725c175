/** What a project offers to others and takes from them, named so that the two can be matched across projects. */
import type { GraphFile, ImportEdge } from "../model/graph";
import { pythonPackages } from "./python/published";
import type { Ecosystem, Membership } from "./support/published";
import { npmPackages } from "./typescript/published";

export type { Membership };

const ECOSYSTEMS = new Map<string, Ecosystem>([
  ["python", pythonPackages],
  ["typescript", npmPackages],
  ["javascript", npmPackages],
]);

/** Gives the package under which other projects can import a file, if there is one. */
export function packageFinder(
  root: string,
  hasFile: (path: string) => boolean,
): (file: GraphFile) => Membership | undefined {
  const finders = new Map(
    [...ECOSYSTEMS].map(([language, ecosystem]) => [language, ecosystem.finderIn(root, hasFile)]),
  );
  return ({ path, language, isTest }) => (isTest ? undefined : finders.get(language)?.(path));
}

export function linkOf(edge: ImportEdge, language: string): string | undefined {
  return ECOSYSTEMS.get(language)?.linkOf(edge);
}
