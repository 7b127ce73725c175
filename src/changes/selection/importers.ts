import { isPackageFile } from "../../languages/python/module-names";
import { isConftest } from "../../runners/pytest/conventions";
import { folderOf } from "./effects";
import type { Scene } from "./scene";

/** The files whose loading depends on some that load differently, each with the reason. */
export class Importers {
  private readonly reasons = new Map<string, string>();
  private readonly conftests = new Map<string, string>();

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
      if (isConftest(file)) this.conftests.set(folderOf(file), reason);
      // Importing a module runs the `__init__.py` of each package around it.
      const inPackage = isPackageFile(file)
        ? this.scene.outlines.paths(true).filter((path) => path.startsWith(folderOf(file)))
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

  /** A Python test also depends on each `conftest.py` above it. */
  reasonForTestsIn(file: string): string | undefined {
    const byConftest = file.endsWith(".py")
      ? [...this.conftests].find(([folder]) => file.startsWith(folder))
      : undefined;
    return this.reasons.get(file) ?? byConftest?.[1];
  }
}
