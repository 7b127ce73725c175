import type { GraphFile } from "../model/graph";
import { filesOfFamily } from "../runners/project-files";
import { TRACED_FAMILIES } from "../runners/registry";
import type { GraphReader } from "../store/graph-reader";
import type { Observations } from "./observations";
import type { TraceLocation } from "./traces/trace-folder";

/** What reading traces needs of a project. */
export interface TracedProject extends TraceLocation {
  readonly graph: GraphReader;
  readSource(file: string): string;
}

/** The files in the languages that have a trace. */
export function tracedFiles({ graph, runtime }: { graph: GraphReader; runtime: Observations }): GraphFile[] {
  return [...TRACED_FAMILIES].flatMap((family) => (runtime.hasTraced(family) ? filesOfFamily(graph, family) : []));
}
