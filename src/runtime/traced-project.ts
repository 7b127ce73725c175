import type { GraphFile } from "../model/graph";
import type { GraphReader } from "../store/graph-reader";
import type { TraceLocation } from "./traces/trace-folder";

/** What reading traces needs of a project. */
export interface TracedProject extends TraceLocation {
  readonly graph: GraphReader;
  readSource(file: string): string;
}

export function pythonFiles(graph: GraphReader): GraphFile[] {
  return graph.files().filter(({ language, status }) => language === "python" && status !== "skipped");
}
