import type { PlacedFunction } from "../../protocol";

/** What the numbers in an instrumented script stand for. Function 0 is the module. */
export interface ProbeTable {
  path: string;
  functions: [place: PlacedFunction, parent: number][];
  /** One that is not a statement only marks the site of a call. */
  probes: [owner: number, line: number, isStatement: 0 | 1][];
}

export interface SourceMap {
  mappings: string;
  sources?: (string | null)[];
  version?: number;
  names?: string[];
  sourcesContent?: (string | null)[];
}

export interface Script {
  code: string;
  /** From the code to the file. Without it they have the same lines and columns. */
  map?: SourceMap;
}

export interface Instrumented extends Script {
  /** It has an `import` or `export` statement. */
  isModule: boolean;
}

export interface InstrumentRequest extends Script {
  /** Relative to the root. */
  path: string;
  /** Whether code that came without a map gets one. */
  needsMap: boolean;
}
