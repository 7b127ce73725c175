import { posix } from "node:path";
import { filesOfFamily, isSample } from "../project-files";
import { functionOf } from "../test-ids";
import type { ProjectFiles } from "../runner";

/** Whether unittest's discovery, which is also Django's, takes the file for one of tests. */
export function isDiscovered(path: string): boolean {
  return /^test\w*\.py$/.test(posix.basename(path));
}

export function discoveredFiles({ graph }: ProjectFiles): string[] {
  return filesOfFamily(graph, "python").flatMap(({ path }) => (isDiscovered(path) && !isSample(path) ? path : []));
}

export function dottedNames(tests: readonly string[], folder: string): string[] {
  return tests.map((id) =>
    functionOf(id)
      .slice(folder.length)
      .replace(/(\/__init__)?\.py(?=::|$)/, "")
      .replace(/\/|::/g, "."),
  );
}
