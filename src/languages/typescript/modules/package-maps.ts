/** The `exports` and `imports` of a `package.json`. */
import { exports, imports, type Package } from "resolve.exports";
import { asStrings, type Json } from "./manifests";

/** Tried in turn, since any one of them may lead to a file that has no source here. */
const CONDITION_SETS = [
  ["source", "development", "import", "node"],
  ["require", "node"],
  ["browser", "import"],
  ["types"],
];

export function exportTargets(manifest: Json, subpath: string, conditionSets = CONDITION_SETS): string[] {
  return mapped(exports, manifest, subpath, conditionSets);
}

export function importsMapped(manifest: Json, specifier: string): string[] {
  return mapped(imports, manifest, specifier, CONDITION_SETS);
}

function mapped(
  resolve: typeof exports | typeof imports,
  manifest: Json,
  entry: string,
  conditionSets: string[][],
): string[] {
  return conditionSets.flatMap((conditions) => {
    try {
      return asStrings(resolve({ name: "", ...manifest } as Package, entry, { unsafe: true, conditions }));
    } catch {
      // It throws for an entry that is not listed, and for a map of the wrong shape.
      return [];
    }
  });
}
