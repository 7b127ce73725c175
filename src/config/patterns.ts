import picomatch from "picomatch";
import { globFromRoot } from "./globs";
import { getOrCreate } from "../model/collections";
import type { ImportEdge } from "../model/graph";

/** Gives the file, or the outermost folder around it, that a pattern matches. */
export type PartOf = (path: string) => string | undefined;

/** `src/features/*` matches the folder `src/features/till`, and so every file in it. With a last `/`, it matches no file by itself. */
export function partMatcher(pattern: string): PartOf {
  const glob = globFromRoot(pattern).replace(/\/\*\*(\/\*)?$/, "") || "**";
  const matches = picomatch(glob, { dot: true, nonegate: true });
  const ofFolders = new Map<string, string | undefined>();
  const partOf: PartOf = (path) => {
    const end = path.lastIndexOf("/");
    const around = end < 0 ? undefined : getOrCreate(ofFolders, path.slice(0, end), partOf);
    return around ?? (matches(path) ? path : undefined);
  };
  const isForFolders = pattern.endsWith("/") || pattern.endsWith("/**");
  return isForFolders ? (path) => (partOf(path) === path ? undefined : partOf(path)) : partOf;
}

/** The last pattern that matches decides, and one that starts with `!` takes its matches out again. */
export function lastMatch<Subject>(
  patterns: readonly string[],
  matcherFor: (pattern: string) => (subject: Subject) => string | undefined,
): (subject: Subject) => string | undefined {
  const matchers = patterns
    .map((pattern) => ({ takesOut: pattern.startsWith("!"), match: matcherFor(pattern.replace(/^!/, "")) }))
    .reverse();
  return (subject) => {
    for (const { takesOut, match } of matchers) {
      const part = match(subject);
      if (part !== undefined) return takesOut ? undefined : part;
    }
    return undefined;
  };
}

export function partsMatcher(patterns: readonly string[]): PartOf {
  const partOf = lastMatch(patterns, partMatcher);
  const known = new Map<string, string | undefined>();
  return (path) => (known.has(path) ? known.get(path) : known.set(path, partOf(path)).get(path));
}

/** Gives the module that an import names, where the pattern is that or a package around it. */
export function moduleMatcher(pattern: string): (edge: Pick<ImportEdge, "specifier" | "name">) => string | undefined {
  const bare = (module: string): string => module.replace(/^node:/, "");
  const matches = picomatch(bare(pattern).replace(/\/\*\*$/, ""), { dot: true, nonegate: true });
  return ({ specifier, name }) => {
    if (/^[./]/.test(specifier)) return undefined;
    const whole = name === undefined || name === "*" ? bare(specifier) : `${bare(specifier)}.${name}`;
    const ends = [...whole.matchAll(/[./\\]|::|$/g)].map(({ index }) => whole.slice(0, index));
    return ends.find((module) => module !== "" && matches(module));
  };
}
