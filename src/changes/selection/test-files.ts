/** Which files are run as tests where no trace says so. It asks the language alone, so it holds for each of them. */
import { posix } from "node:path";
import { isPackageFile } from "../../languages/dynamics";
import { languageOf } from "../../languages/registry";
import { collectsByName, isFolderSetUp } from "../../runners/conventions";
import { fileOfNode } from "../../runtime/traces/records";
import type { GraphReader } from "../../store/graph-reader";
import { familyOf } from "./other-files";

/** Apart from those whose tests are collected by name, which a runner's configuration decides. */
export function runnableFiles(graph: GraphReader): Set<string> {
  const files = graph.files().filter(({ path }) => !collectsByName(familyOf(path)));
  // Some languages keep their tests beside the code, in the same file.
  const withTests = new Set(files.map(({ path }) => path).filter((path) => holdsTests(graph, path)));
  const recognised = new Set([...withTests].map(familyOf));
  // Where no test is recognised, a helper cannot be told from a file of tests.
  const others = files.filter(({ path, isTest }) => isTest && (isNamedAsTest(path) || !recognised.has(familyOf(path))));
  return new Set([...withTests, ...others.map(({ path }) => path)]);
}

/** A file among the tests that nothing is seen to use: the runner loads it, or a test runs it or reads it by path. */
export function isLooseHelper(graph: GraphReader, path: string, runnable: ReadonlySet<string>): boolean {
  if (!graph.file(path)?.isTest || runnable.has(path) || isFolderSetUp(path) || isNamedAsTest(path)) return false;
  if (isPackageFile(path) || holdsTests(graph, path)) return false;
  return graph.importersOf(path).length === 0 && filesUsing(graph, path).length === 0;
}

/** The other files that surely use a symbol of this one. Within a package, many languages need no import for that. */
export function filesUsing(graph: GraphReader, path: string): string[] {
  const edges = (["calls", "references", "inherits"] as const).flatMap((kind) => graph.edgesIntoFile(path, kind));
  const users = edges.filter(({ evidence }) => evidence === "exact").map(({ from }) => fileOfNode(from));
  return [...new Set(users)].filter((file) => file !== path);
}

function holdsTests(graph: GraphReader, path: string): boolean {
  return graph.symbolsIn(path).some(({ isTest }) => isTest);
}

function isNamedAsTest(path: string): boolean {
  return languageOf(path)?.isTestFile(posix.basename(path)) ?? false;
}
