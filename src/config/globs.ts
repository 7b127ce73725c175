import picomatch from "picomatch";

/** Whether a root-relative path matches a glob of the configuration. A folder's name stands for all that is in it. */
export function globMatcher(glob: string): (path: string) => boolean {
  const fromRoot = globFromRoot(glob) || "**";
  const isLiteral = !picomatch.scan(fromRoot).isGlob;
  const matches = picomatch(isLiteral ? [fromRoot, `${fromRoot}/**`] : fromRoot, { dot: true, nonegate: true });
  return (path) => matches(path);
}

/** With `/` between names and at neither end. A backslash is Windows's `/`, unless it escapes a bracket or the like. */
export function globFromRoot(glob: string): string {
  return glob
    .replace(/\\+(?![\\[\](){}!+@?])/g, "/")
    .replace(/^\.?\/+/, "")
    .replace(/\/+$/, "");
}

/** A glob that matches this path and no other. */
export function literalGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}
