import { compareText, groupBy } from "../model/collections";
import { fileOfSymbol } from "../model/symbol-ids";

/** A fan of up to this many is drawn whole. */
const LARGEST_WHOLE_FAN = 12;
const SHOWN_OF_A_LARGE_FAN = 5;
const SHOWN_OF_ONE_FILE = 10;
const MOST_FOLDS = 7;

export interface Fold {
  /** The folder or file that holds them all. Empty for the remainder, which is spread over several. */
  path: string;
  ids: string[];
}

/** Keeps the first few of a large fan, and folds the others by folder, the largest fold first. */
export function foldFan(ids: string[]): { shown: string[]; folds: Fold[] } {
  if (ids.length <= LARGEST_WHOLE_FAN) return { shown: ids, folds: [] };
  const isOneFile = new Set(ids.map(fileOfSymbol)).size === 1;
  const shown = ids.slice(0, isOneFile ? SHOWN_OF_ONE_FILE : SHOWN_OF_A_LARGE_FAN);
  const folds = split(ids.slice(shown.length));
  // One folder often holds nearly everything, and then its subfolders say more.
  while (folds.length < MOST_FOLDS && folds[0]!.ids.length > LARGEST_WHOLE_FAN) {
    const parts = split(folds[0]!.ids);
    if (parts.length === 1 || folds.length + parts.length - 1 > MOST_FOLDS) break;
    folds.splice(0, 1, ...parts);
    folds.sort(largestFirst);
  }
  const own = folds.filter((fold) => fold.ids.length > 1).slice(0, MOST_FOLDS - 1);
  const rest = folds.filter((fold) => !own.includes(fold)).flatMap((fold) => fold.ids);
  if (rest.length <= 2) return { shown: [...shown, ...rest], folds: own };
  return { shown, folds: [...own, { path: "", ids: rest }] };
}

function largestFirst(a: Fold, b: Fold): number {
  return b.ids.length - a.ids.length || compareText(a.path, b.path);
}

/** By the first step at which their paths differ. */
function split(ids: string[]): Fold[] {
  const steps = (id: string): string[] => fileOfSymbol(id).split(/(?<=\/)/);
  const shared = (members: string[]): string[] =>
    members.map(steps).reduce((a, b) => a.filter((_, end) => a.slice(0, end + 1).every((step, at) => step === b[at])));
  const depth = shared(ids).length;
  const groups = [...groupBy(ids, (id) => steps(id)[depth]).values()];
  return groups.map((members) => ({ path: shared(members).join(""), ids: members })).sort(largestFirst);
}
