import { unreadFrameworksIn } from "../frameworks/unread";
import type { ImportEdge } from "../model/graph";
import type { GraphReader } from "../store/graph-reader";

/** A warning for each framework that production code imports and that has no rules. `consequence` ends its sentence. */
export function unreadFrameworkWarnings(
  graph: GraphReader,
  imports: readonly ImportEdge[],
  consequence: string,
): string[] {
  return [...unreadFrameworksIn(imports.filter(({ file }) => !graph.file(file)!.isTest))].map(
    ([title, file]) => `${file} imports ${title}, which Callweave does not know, so ${consequence}.`,
  );
}

export function missingEntryPoints(graph: GraphReader): string[] {
  return unreadFrameworkWarnings(graph, graph.allImports(), "its entry points are missing");
}
