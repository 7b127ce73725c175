export interface Progress {
  /** What is being done, ready to show: "Parsing", "Resolving calls". */
  phase: string;
  done?: number;
  total?: number;
}

/** What long work takes, so that it can be watched and stopped. */
export interface TaskOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
