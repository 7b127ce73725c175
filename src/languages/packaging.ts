import { python } from "./python";
import { pythonPackaging } from "./python/packaging";
import { isLoadable, languageOf } from "./registry";
import type { Packaging } from "./support/packaging";
import { typescript } from "./typescript";
import { scriptPackaging } from "./typescript/packaging";

/** By family. Dead code is judged only where it is known how a program starts. */
export const PACKAGING: ReadonlyMap<string, Packaging> = new Map([
  [python.family.id, pythonPackaging],
  [typescript.family.id, scriptPackaging],
]);

export function packagingOf(path: string): Packaging | undefined {
  return isLoadable(path) ? PACKAGING.get(languageOf(path)!.family.id) : undefined;
}
