import { groupBy } from "./collections";

/** For each path, the fewest of its last steps that no other path ends in. */
export function shortestEndings(paths: Iterable<string>): Map<string, string> {
  const endings = new Map<string, string>();
  let open = [...new Set(paths)];
  for (let steps = 1; open.length > 0; steps++) {
    const groups = groupBy(open, (path) => path.split("/").slice(-steps).join("/"));
    for (const [ending, [only, ...others]] of groups) if (others.length === 0) endings.set(only!, ending);
    open = open.filter((path) => !endings.has(path));
  }
  return endings;
}
