import type { LoadedConfig } from "../config/load-config";
import type { Observations } from "../runtime/observations";
import type { GraphReader } from "../store/graph-reader";

/** One root, as every analysis sees it. */
export interface Project {
  /** The root's real path. */
  readonly root: string;
  readonly graph: GraphReader;
  /** Read from disk on first use. */
  readonly runtime: Observations;
  readonly config: LoadedConfig;
  /** The decoded text of an indexed file, with lines ending in `\n`. Any other path is FILE_NOT_FOUND. */
  readSource(file: string): string;
}
