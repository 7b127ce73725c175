import { appendTo } from "../../model/collections";
import type { ActivityTrace, TestTrace } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import type { Project } from "../../graph/project";
import type { Effects, Reason } from "./effects";
import { Importers } from "./importers";

/** Judges tests by what their traces ran, loaded and read. */
export class TraceMatcher {
  private readonly importers: Importers;
  private readonly collected = new Map<string, string>();
  private everything: string | undefined;

  constructor(
    { graph, runtime }: Project,
    private readonly effects: Effects,
  ) {
    const startups = runtime.startupTraces();
    const observed = new Map<string, string[]>();
    for (const { kind, name, imported } of startups) {
      if (kind !== "session") for (const file of imported) appendTo(observed, file, fileOfNode(name));
    }
    this.importers = new Importers(graph, (file) => observed.get(file) ?? []);
    const importedBy = (file: string, reason: string): unknown =>
      this.importers.add(file, `${reason}; this bears on importing ${file}`);
    for (const [file, reason] of effects.loads) importedBy(file, reason);
    for (const startup of startups) {
      const reason = this.touched(startup)?.reason;
      if (reason === undefined) continue;
      if (startup.kind === "import") importedBy(startup.name, reason);
      else if (startup.kind === "session") this.everything ??= `${reason}; a pytest hook depends on this`;
      else this.collected.set(fileOfNode(startup.name), `${reason}; this bears on collecting ${startup.name}`);
    }
    // A plugin is imported by no test, and bears on all of them.
    for (const file of startups.flatMap(({ kind, imported }) => (kind === "session" ? imported : []))) {
      if (!/(^|\/)(conftest|__init__)\.py$/.test(file)) this.everything ??= this.importers.has(file);
    }
  }

  /** Why all the tests of the file must run, those that it may have now included. */
  reasonForFile(file: string): Reason | undefined {
    const governed = this.effects.folders.find(({ folder, family }) => family === "python" && file.startsWith(folder));
    const reason =
      governed?.reason ?? this.everything ?? this.collected.get(file) ?? this.importers.reasonForTestsIn(file);
    return reason === undefined ? undefined : { basis: "wide", reason };
  }

  reasonFor(trace: TestTrace): Reason | undefined {
    const { code, fixtures, loads } = this.effects;
    const own = trace.test.symbol && code.get(trace.test.symbol);
    if (own) return { basis: "trace", reason: own };
    const touched = this.touched(trace);
    if (touched) return { basis: "trace", reason: touched.told };
    const fixture = trace.fixtures.find(({ name }) => fixtures.has(name));
    if (fixture)
      return { basis: "trace", reason: `it uses the fixture ${fixture.name}: ${fixtures.get(fixture.name)}` };
    if (trace.lost === "calls" && !this.effects.isEmpty) return { basis: "wide", reason: "its trace is incomplete" };
    const whole = this.reasonForFile(trace.test.file);
    if (whole || loads.size === 0) return whole;
    // It may have come by a module through `importlib`.
    for (const id of trace.symbols) {
      const reason = this.importers.has(fileOfNode(id));
      if (reason !== undefined) return { basis: "wide", reason };
    }
    return undefined;
  }

  private touched({ symbols, dataFiles }: ActivityTrace): { reason: string; told: string } | undefined {
    const { code, data } = this.effects;
    for (const [id, reason] of code) {
      if (symbols.has(id))
        return {
          reason,
          told: reason.startsWith(`${id} `)
            ? `it ran ${id}, which${reason.slice(id.length)}`
            : `it ran ${id}: ${reason}`,
        };
    }
    const file = dataFiles.find((path) => data.has(path));
    return file === undefined ? undefined : { reason: data.get(file)!, told: `it read ${file}: ${data.get(file)}` };
  }
}
