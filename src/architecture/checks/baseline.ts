import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isTable } from "../../config/settings";
import { compareText, groupBy } from "../../model/collections";
import { CallweaveError, messageOf } from "../../model/errors";
import { writeAtomically } from "../../platform/atomic-write";
import { decodeSource } from "../../platform/decode-source";
import { explainFileError } from "../../platform/file-errors";
import { pathWithin } from "../../platform/project-root";
import type { Project } from "../../graph/project";
import type { Finding } from "./finding";

const BASELINE_VERSION = 1;
const MAX_BASELINE_BYTES = 50_000_000;

/** An entry with no `names` accepts every name. */
export type BaselineEntry = Pick<Finding, "fingerprint" | "members" | "names">;

/** Relative to the root. */
export function baselineFile({ config }: Project): string {
  return config.config.checks.baseline;
}

/** Empty where there is no file. A file that cannot be used is INVALID_CONFIG, and is never written over. */
export function readBaseline(project: Project): BaselineEntry[] {
  const file = baselineFile(project);
  const unusable = (why: string): CallweaveError =>
    new CallweaveError("INVALID_CONFIG", `The baseline ${file} ${why}.`);
  const repair = "Repair it, or delete it and run `callweave check --update-baseline`";
  let content: unknown;
  try {
    const stats = statSync(join(project.root, file), { throwIfNoEntry: false });
    if (!stats) return [];
    if (!stats.isFile() || stats.size > MAX_BASELINE_BYTES) throw new Error("it is not a file of at most 50 MB");
    const text = decodeSource(readFileSync(join(project.root, file)));
    if (text.trim() === "") return [];
    content = JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) throw unusable(`is not JSON (${messageOf(error)}). ${repair}`);
    throw unusable(`cannot be read: ${explainFileError(error)}`);
  }
  const { version, findings } = isTable(content) ? content : ({} as Record<string, unknown>);
  if (typeof version === "number" && version > BASELINE_VERSION && findings !== undefined) {
    throw unusable(`has format ${version}, from a newer Callweave. Upgrade to use it`);
  }
  if (version !== BASELINE_VERSION || !Array.isArray(findings) || !findings.every(isEntry)) {
    throw unusable(`is not a Callweave baseline. ${repair}`);
  }
  return findings;
}

function isEntry(value: unknown): value is BaselineEntry {
  if (!isTable(value) || typeof value.fingerprint !== "string") return false;
  const { members = [], names = [] } = value;
  return [members, names].every((list) => Array.isArray(list) && list.every((item) => typeof item === "string"));
}

/** One entry for each fingerprint. */
function merged(entries: readonly BaselineEntry[]): Map<string, BaselineEntry> {
  const groups = groupBy(entries, ({ fingerprint }) => fingerprint);
  return new Map(
    [...groups].map(([fingerprint, group]) => {
      const names = group.every((each) => each.names)
        ? [...new Set(group.flatMap((each) => each.names!))].sort()
        : undefined;
      return [fingerprint, { fingerprint, members: group.at(-1)!.members, names }];
    }),
  );
}

export function baselineMatcher(entries: readonly BaselineEntry[]): (finding: BaselineEntry) => boolean {
  const byFingerprint = merged(entries);
  const cycleOf = new Map(entries.flatMap((entry) => (entry.members ?? []).map((member) => [member, entry] as const)));
  return ({ fingerprint, members, names = [] }) => {
    const entry = byFingerprint.get(fingerprint);
    if (entry) return names.every((name) => entry.names?.includes(name) ?? true);
    const known = members && cycleOf.get(members[0]!);
    return known !== undefined && members!.every((member) => cycleOf.get(member) === known);
  };
}

/** Replaces the baseline with these findings, and returns how many entries that makes. */
export function writeBaseline(project: Project, findings: readonly BaselineEntry[]): number {
  readBaseline(project);
  const file = baselineFile(project);
  const path = join(project.root, file);
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  if (pathWithin(project.root, realpathSync.native(folder)) === undefined) {
    throw new CallweaveError("INVALID_CONFIG", `The baseline ${file} lies outside the project, behind a link.`);
  }
  const distinct = merged(findings);
  distinct.delete("");
  const entries = [...distinct.values()].sort((a, b) => compareText(a.fingerprint, b.fingerprint));
  try {
    writeAtomically(path, `${JSON.stringify({ version: BASELINE_VERSION, findings: entries }, undefined, 2)}\n`);
  } catch (error) {
    throw new CallweaveError("ENVIRONMENT", `Cannot write the baseline ${file}: ${explainFileError(error)}.`);
  }
  return entries.length;
}

export function addToBaseline(project: Project, finding: BaselineEntry): void {
  const grown = new Set(finding.members);
  // A cycle that has grown takes the place of those that it swallowed.
  const others = readBaseline(project).filter(({ members }) => !members?.every((member) => grown.has(member)));
  writeBaseline(project, [...others, finding]);
}
