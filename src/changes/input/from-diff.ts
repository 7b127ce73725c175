import { existsSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { applyPatch, reversePatch, type StructuredPatch } from "diff";
import { groupBy } from "../../model/collections";
import { Git } from "../../platform/git";
import { pathWithin } from "../../platform/project-root";
import { bearsOnGraph, type ChangeSet, type FileChange, readWorkingFile } from "./change-set";
import { parseDiff } from "./parse-diff";

const NO_FILE = "/dev/null";
/** How `diff -N` dates a file that is not there. */
const EPOCH = /^(1970-01-01|1969-12-31) /;

/** A patch with root-relative paths. The side on which the file does not exist has none. */
interface Placed {
  from?: string;
  to?: string;
  patch: StructuredPatch;
}

/** Works out both sides of each file from the side that the working tree holds, whichever that is. */
export async function changesInDiff(root: string, diff: string, signal?: AbortSignal): Promise<ChangeSet> {
  const patches = parseDiff(diff);
  const prefix = (await Git.find(root, signal))?.prefix ?? "";
  const warnings: string[] = [];
  const placed = patches.flatMap((patch): Placed[] => {
    const found = place(patch, root, prefix);
    if (!found) warnings.push(`${patch.newFileName} is outside the project, so its part of the diff was left out.`);
    return found ? [found] : [];
  });
  // A series of commits may touch a file several times.
  const fitted = [...groupBy(placed, ({ from, to }) => to ?? from!).values()].map((series) => fit(root, series));
  const telling = fitted.filter(({ tells }) => tells).map(({ file }) => file.applied);
  const files = fitted.map(({ file }) => file);
  let diffState: ChangeSet["diffState"];
  if (telling.length > 0) {
    diffState = !telling.includes(false) ? "applied" : telling.includes(true) ? "partly_applied" : "not_applied";
  } else if (files.some(({ problem }) => problem)) diffState = "does_not_fit";
  return { files, diffState, warnings };
}

function place(patch: StructuredPatch, root: string, prefix: string): Placed | undefined {
  const isNew = patch.isCreate === true || patch.oldFileName === NO_FILE || EPOCH.test(patch.oldHeader ?? "");
  const isGone = patch.isDelete === true || patch.newFileName === NO_FILE || EPOCH.test(patch.newHeader ?? "");
  const names = [isNew ? patch.newFileName! : patch.oldFileName!, isGone ? patch.oldFileName! : patch.newFileName!];
  const [old, next] = names.map((name) => (name.includes("/") ? name : name.replaceAll("\\", "/"))) as [string, string];
  // Only git tells of renames. Elsewhere two names are two copies of one file, such as `a.py.orig` and `a.py`.
  const pairs =
    patch.isRename || patch.isCopy
      ? [[old, next]]
      : [
          [next, next],
          [old, old],
        ];
  const hasPrefix = /^[abciow12]\//.test(next) && (old !== next || isNew || isGone);
  const isOneName = old === next && !hasPrefix;
  const readings = (hasPrefix ? [1, 0] : isOneName ? [0] : [0, 1]).flatMap((stripped) =>
    (prefix ? [prefix, ""] : [""]).flatMap((top) =>
      pairs.map((pair) => pair.map((name) => inRoot(root, name, stripped, top))),
    ),
  );
  const inside = readings.filter((paths): paths is string[] => !paths.includes(undefined));
  const exists = (path: string): boolean => existsSync(join(root, path));
  // git's paths start at the top of the repository, which may hold more than the project.
  const fallback = patch.isGit || !prefix ? readings[0] : inside[0];
  const isCertain = hasPrefix && patch.isGit === true && !prefix;
  const [from, to] = (isCertain ? undefined : inside.find((paths) => paths.some(exists))) ?? fallback ?? [];
  if (from === undefined || to === undefined) return undefined;
  return { from: isNew ? undefined : from, to: isGone ? undefined : to, patch };
}

function inRoot(root: string, name: string, stripped: number, top: string): string | undefined {
  if (isAbsolute(name)) return pathWithin(root, name) || undefined;
  if (name.split(/[\\/]/).includes("..") || name.includes("\0")) return undefined;
  const path = posix.normalize(name.split("/").slice(stripped).join("/"));
  const isInside = path.startsWith(top) && path !== "." && !path.startsWith("/");
  return isInside ? path.slice(top.length) : undefined;
}

/** @returns `tells` is whether the file shows which side the working tree is on. */
function fit(root: string, series: Placed[]): { file: FileChange; tells: boolean } {
  const [{ from, patch }, { to }] = [series[0]!, series.at(-1)!];
  const path = to ?? from ?? series[0]!.to!;
  const isNew = from === undefined || patch.isCopy === true;
  const status = to === undefined ? "deleted" : isNew ? "added" : from === to ? "modified" : "renamed";
  const file: FileChange = { path, oldPath: status === "renamed" ? from : undefined, status, applied: true };
  const patches = series.map((each) => each.patch);
  const lines = patches.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
  const read = (side: string | undefined): string | undefined => {
    if (side !== undefined) return readWorkingFile(root, side);
    return existsSync(join(root, path)) ? undefined : "";
  };
  const [old, next] = [read(from), read(to)];
  const forward = applyAll(old, patches);
  const backward = applyAll(next, patches.map((each) => reversePatch(each)).reverse());
  if (forward === undefined && backward === undefined) {
    const problem =
      (old ?? next) === undefined ? "there is no such file" : "the diff fits it neither applied nor reversed";
    return { file: { ...file, problem }, tells: false };
  }
  // Lines that are only added can be added once more, and removed ones put back, so the longer match decides.
  const count = (sign: string): number => lines.filter((line) => line[0] === sign).length;
  file.applied = forward === undefined || (backward !== undefined && count("+") >= count("-"));
  if (bearsOnGraph(path) || bearsOnGraph(from ?? path)) {
    if (!isNew) file.before = file.applied ? backward : old;
    if (to !== undefined) file.after = file.applied ? next : forward;
    const isUnshown = patch.isBinary ?? (lines.length === 0 && status === "modified" && !patch.newMode);
    if (isUnshown) file.problem = "the diff does not show its content";
  }
  return { file, tells: lines.length > 0 || status !== "modified" };
}

function applyAll(text: string | undefined, patches: readonly StructuredPatch[]): string | undefined {
  // Mail and chat drop blanks at the end of a line, and a file in another encoding reaches a diff garbled.
  const plain = (line: string): string => line.replace(/[^\0-\x7f]+/g, "?").trimEnd();
  const isSame = (line: string | undefined, patchLine: string): boolean =>
    line !== undefined &&
    (line.trimEnd() === patchLine.trimEnd() || (patchLine.includes("\ufffd") && plain(line) === plain(patchLine)));
  for (const patch of patches) {
    if (text === undefined) break;
    const whole: string = text === "" || text.endsWith("\n") ? text : `${text}\n`;
    const result = applyPatch(whole, patch, {
      compareLine: (_number, line, _sign, patchLine) => isSame(line, patchLine),
    });
    text = result === false ? undefined : result;
  }
  return text;
}
