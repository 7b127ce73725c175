/** What a change can alter, in terms that both a trace and the static graph can match tests against. */
export class Effects {
  /** Symbols that may behave differently when they run. Each value, here and below, is the reason as a clause. */
  readonly code = new Map<string, string>();
  /** Those of them that do so only on the lines of their own that were edited. */
  readonly bodies = new Set<string>();
  /** Files whose loading may end differently, which bears on all that import them. */
  readonly loads = new Map<string, string>();
  /** Names that may stand for another fixture now. */
  readonly fixtures = new Map<string, string>();
  /** Files that tests may read, and folders (ending in `/`) that they may list. */
  readonly data = new Map<string, string>();
  /** Every test of a family of languages below a folder, which is empty or ends in `/`. */
  readonly folders: { folder: string; family: string; reason: string }[] = [];
  /** Every test that has a trace. */
  everything: string | undefined;

  /** @param matchedBy A walk through the graph finds most users of a name by itself, and a trace none. */
  constructor(readonly matchedBy: "trace" | "graph") {}

  get isEmpty(): boolean {
    return this.code.size + this.loads.size + this.fixtures.size + this.folders.length === 0;
  }

  /** The first reason stands. */
  add(kind: "code" | "loads" | "fixtures" | "data", key: string, reason: string): void {
    if (kind === "code") this.bodies.delete(key);
    if (!this[kind].has(key)) this[kind].set(key, reason);
  }

  addBody(id: string, reason: string): void {
    if (this.code.has(id)) return;
    this.code.set(id, reason);
    this.bodies.add(id);
  }
}

export interface Reason {
  /** `wide` is for a test that is selected because it cannot be known to be safe. */
  basis: "trace" | "static" | "changed" | "failed" | "wide";
  reason: string;
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
