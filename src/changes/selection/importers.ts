import { isPackageFile } from "../../languages/dynamics";
import { isFolderSetUp } from "../../runners/conventions";
import { folderOf } from "./effects";
import { familyOf } from "./other-files";
import type { Scene } from "./scene";

/** The files whose loading depends on some that load differently, each with the reason. */
export class Importers {
  private readonly reasons = new Map<string, string>();
  private readonly setUps = new Map<string, string>();

  /** @param observed Further files that were seen to import one, perhaps in a way that the source does not show. */
  constructor(
    private readonly scene: Scene,
    private readonly observed: (file: string) => readonly string[],
  ) {}

  /** Returns the files that were not known to be affected before. */
  add(start: string, cause: string): string[] {
    const reason = `${cause}; this bears on importing ${start}`;
    const found = new Set(this.reasons.has(start) ? [] : [start]);
    for (const file of found) {
      this.reasons.set(file, reason);
      if (isFolderSetUp(file)) this.setUps.set(file, reason);
      // Importing a module runs the own file of each package around it.
      const inPackage = isPackageFile(file)
        ? this.scene.outlines.paths(familyOf(file)).filter((path) => path.startsWith(folderOf(file)))
        : [];
      for (const next of [...this.scene.importersOf(file), ...inPackage, ...this.observed(file)]) {
        if (!this.reasons.has(next)) found.add(next);
      }
    }
    return [...found];
  }

  has(file: string): string | undefined {
    return this.reasons.get(file);
  }

  /** A test also depends on each file above it that sets up its folder. */
  reasonForTestsIn(file: string): string | undefined {
    const governs = (setUp: string): boolean => file.startsWith(folderOf(setUp)) && familyOf(setUp) === familyOf(file);
    return this.reasons.get(file) ?? [...this.setUps].find(([setUp]) => governs(setUp))?.[1];
  }
}
