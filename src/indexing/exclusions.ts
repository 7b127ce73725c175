import picomatch from "picomatch";
import { globFromRoot } from "../config/globs";

/** The user's globs for what to leave out, and which of them have matched anything. */
export class Exclusions {
  private readonly matchers: Map<string, (path: string) => boolean>;
  private unused: Set<string>;

  constructor(globs: readonly string[]) {
    const matcherOf = (glob: string): ((path: string) => boolean) =>
      globFromRoot(glob) === "" ? () => false : picomatch(globFromRoot(glob), { dot: true });
    this.matchers = new Map(globs.map((glob) => [glob, matcherOf(glob)]));
    this.unused = new Set(globs);
  }

  /** Those that have matched no path since `startCounting`. */
  get unmatched(): string[] {
    return [...this.unused];
  }

  startCounting(): void {
    this.unused = new Set(this.matchers.keys());
  }

  exclude(path: string): boolean {
    let excluded = false;
    for (const [glob, matches] of this.matchers) {
      if ((excluded && !this.unused.has(glob)) || !matches(path)) continue;
      this.unused.delete(glob);
      excluded = true;
    }
    return excluded;
  }

  /** For a path that is of no use either way. */
  count(path: string): void {
    for (const glob of this.unused) if (this.matchers.get(glob)!(path)) this.unused.delete(glob);
  }
}
