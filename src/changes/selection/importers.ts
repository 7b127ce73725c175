import type { GraphReader } from "../../store/graph-reader";
import { folderOf, isConftest } from "./effects";

/** The files whose loading depends on some that load differently, each with the reason. */
export class Importers {
  private readonly reasons = new Map<string, string>();
  private readonly conftests = new Map<string, string>();

  /** @param observed Further files that were seen to import one, perhaps in a way that the source does not show. */
  constructor(
    private readonly graph: GraphReader,
    private readonly observed: (file: string) => readonly string[] = () => [],
  ) {}

  /** Returns the files that were not known to be affected before. */
  add(start: string, reason: string): string[] {
    const found = new Set(this.reasons.has(start) ? [] : [start]);
    for (const file of found) {
      this.reasons.set(file, reason);
      if (isConftest(file)) this.conftests.set(folderOf(file), reason);
      // Importing a module runs the `__init__.py` of each package around it.
      const inPackage = /(^|\/)__init__\.py$/.test(file)
        ? this.graph.files().filter(({ path }) => path.startsWith(folderOf(file)) && path.endsWith(".py"))
        : [];
      const importers = this.graph.importersOf(file).filter(({ typeOnly }) => !typeOnly);
      for (const next of [
        ...importers.map((edge) => edge.file),
        ...inPackage.map(({ path }) => path),
        ...this.observed(file),
      ]) {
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
