/** What each subfolder's `index.ts` exports as `benchmark`. */
export interface LanguageBenchmark {
  /** Raise it when `compile` judges differently, so that the cached truths are made again. */
  truthVersion: number;
  /** With none, it runs only on the folders that it is given. */
  packages: Subject[];
  /** Its source files, where `compile` wants them listed. */
  sources?: RegExp;
  /** The package that a command-line argument names, such as `name@1.2.3`. A folder needs no help. */
  packageNamed?(argument: string): Subject;
  /** Whether a file that the compiler does not list is copied too, so that the tools can find modules. */
  isManifest(path: string): boolean;
  /** Asks the compiler, or runs the tests. It must leave the sources as they are. */
  compile(folder: string, request: Request): CompilerReport | Promise<CompilerReport>;
}

export interface Request {
  /** The folder's `sources`, without tests, examples and vendored code. */
  files: string[];
  /** The command that runs its tests. */
  tests?: string;
}

export interface Subject {
  name: string;
  version: string;
  /** Returns the folder with the sources. */
  fetch(): string;
}

/** Files are relative to the folder, with `/`. A definition is at the line of its name. */
export interface Place {
  file: string;
  line: number;
}

export interface Definition extends Place {
  name: string;
  /** The first line, annotations included, and the last. */
  start: number;
  end: number;
}

export interface Call {
  /** The named function around it. Outside any, `line` is 0. */
  from: Place;
  /** A function with a body; or one outside the files; or, for a function value or an abstract method, neither. */
  to: Place | "outside" | "unjudged";
  /** The callee as it is spelled, and the line of that name. */
  name: string;
  line: number;
  /** The first and the last line of the whole call. */
  span: [number, number];
  /** The source does not spell the callee as a call: an operator, a property, a conversion, a callback. */
  isImplicit?: boolean;
}

export interface CompilerReport {
  /** The files that were compiled. The tools are given these and the manifests, and nothing else. */
  files: string[];
  /** Named functions with a body. */
  functions: Definition[];
  /** An edge to a class stands for one to its constructors. */
  classes?: (Definition & { constructors: Place[] })[];
  calls: Call[];
  /** An edge to an override, direct or not, of the method that is called is neither right nor wrong. */
  overrides?: { method: Place; by: Place }[];
  /** Of a run of tests: the lines that ran. Only edges from those are judged. */
  executed?: { from: Place; line: number }[];
}
