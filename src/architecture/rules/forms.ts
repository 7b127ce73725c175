/** Each form of rule comes down to walls: what the files on one side must not import. */
import { globFromRoot, literalGlob } from "../../config/globs";
import type { Rule } from "../../config/rules";
import type { KeyPath } from "../../config/settings";
import { standsForFolder } from "../../languages/registry";
import { getOrCreate, groupBy } from "../../model/collections";
import type { ImportEdge } from "../../model/graph";
import { lastMatch, moduleMatcher, partMatcher, partsMatcher } from "../../config/patterns";

export interface Wall {
  /** Whether the rule binds the file. */
  binds(file: string): boolean;
  /** Whether a chain of imports may lead on through the file. */
  passes(file: string): boolean;
  /** What the import reaches that it must not: a file, a folder or an outside module. */
  behind(edge: Pick<ImportEdge, "target" | "specifier" | "name">): string | undefined;
  /** Why this file must not use that. */
  explain(file: string, behind: string): string;
}

export interface Sources {
  files: readonly string[];
  imports: readonly ImportEdge[];
  /** By pattern, since rules repeat them. */
  matchers: Map<string, Wall["behind"]>;
}

export interface Walls {
  walls: Wall[];
  /** Patterns that match nothing, by their key within the rule. */
  unmatched: { key: KeyPath; pattern: string }[];
}

export function wallsOf(rule: Rule, sources: Sources): Walls {
  return { independent, forbid, door }[rule.form](rule, sources);
}

function unmatchedIn(key: string, patterns: readonly string[], { files }: Sources): Walls["unmatched"] {
  return patterns.flatMap((pattern, index) =>
    pattern.startsWith("!") || files.some(partMatcher(pattern)) ? [] : { key: [key, index], pattern },
  );
}

function independent(rule: Rule, sources: Sources): Walls {
  const memberOf = lastMatch(rule.independent, (pattern) => {
    const partOf = partMatcher(pattern);
    // The index of the folder around the members is what brings them together.
    return (file: string) =>
      pattern.endsWith("*") && partOf(file) === file && standsForFolder(file) ? undefined : partOf(file);
  });
  const members = new Map(sources.files.map((file) => [file, memberOf(file)]));
  const wallAround = (member: string): Wall => ({
    binds: (file) => (members.get(file) ?? member) !== member,
    passes: (file) => members.get(file) === undefined,
    behind: ({ target = "" }) => (members.get(target) === member ? member : undefined),
    explain: (file) => `${members.get(file)} must not use ${member}`,
  });
  const parts = [...groupBy(sources.files, (file) => members.get(file)).keys()].filter((part) => part !== undefined);
  return { walls: parts.map(wallAround), unmatched: unmatchedIn("independent", rule.independent, sources) };
}

function importMatcher(pattern: string, { files, imports }: Sources): Wall["behind"] {
  const partOf = partsMatcher([pattern]);
  if (pattern.includes("/") && files.some(partOf)) return ({ target }) => target && partOf(target);
  const moduleOf = moduleMatcher(pattern);
  // A module of the project's own that is named as imports spell it is forbidden to relative imports too.
  const named = new Map(
    imports.flatMap((edge) => (edge.target && moduleOf(edge) ? [[edge.target, moduleOf(edge)]] : [])),
  );
  return (edge) => (edge.target === undefined ? moduleOf(edge) : (partOf(edge.target) ?? named.get(edge.target)));
}

function forbid(rule: Rule, sources: Sources): Walls {
  const isBound = partsMatcher(rule.from);
  const behind = lastMatch(rule.forbid, (pattern) =>
    getOrCreate(sources.matchers, pattern, () => importMatcher(pattern, sources)),
  );
  const wall: Wall = {
    binds: (file) => isBound(file) !== undefined,
    passes: (file) => isBound(file) === undefined,
    behind,
    explain: (file, forbidden) => `${isBound(file)} must not use ${forbidden}`,
  };
  // That nobody imports a forbidden outside module is as it should be.
  const isPath = (pattern: string): boolean =>
    pattern.endsWith("/**") ||
    sources.files.some((file) => file.startsWith(pattern.slice(0, pattern.indexOf("/") + 1) || "/"));
  const lost = unmatchedIn("forbid", rule.forbid, sources).filter(({ pattern }) => isPath(pattern));
  return { walls: [wall], unmatched: [...unmatchedIn("from", rule.from, sources), ...lost] };
}

function door(rule: Rule, sources: Sources): Walls {
  const packageOf = partsMatcher([rule.package!]);
  const packages = [...new Set(sources.files.flatMap((file) => packageOf(file) ?? []))];
  const doorsOf = (folder: string): string[] =>
    rule.only_through.map((each) => `${literalGlob(folder)}/${globFromRoot(each)}`);
  const wallAround = (folder: string): Wall => {
    const isDoor = partsMatcher(doorsOf(folder));
    return {
      binds: (file) => packageOf(file) !== folder,
      passes: () => false,
      behind: ({ target = "" }) => (packageOf(target) === folder && !isDoor(target) ? target : undefined),
      explain: () => `${folder} is used only through ${rule.only_through.join(" or ")}`,
    };
  };
  const hasDoor = (index: number): boolean =>
    packages.some((folder) => sources.files.some(partMatcher(doorsOf(folder)[index]!)));
  const unmatched =
    packages.length === 0
      ? [{ key: ["package"], pattern: rule.package! }]
      : rule.only_through.flatMap((pattern, index) =>
          hasDoor(index) ? [] : { key: ["only_through", index], pattern },
        );
  return { walls: packages.map(wallAround), unmatched };
}
