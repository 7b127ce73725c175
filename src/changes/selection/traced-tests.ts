import { isPackageFile } from "../../languages/dynamics";
import { appendTo } from "../../model/collections";
import { isFolderSetUp } from "../../runners/conventions";
import type { TestTrace, TracedState } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import type { Effects, Reason } from "./effects";
import { Importers } from "./importers";
import type { Scene } from "./scene";
import { touchOf } from "./touches";

/** Judges the tests of one run by what their traces ran, loaded and read. */
export class TraceMatcher {
  private readonly importers: Importers;
  private readonly collected = new Map<string, string>();
  private everything: string | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly effects: Effects,
    private readonly state: TracedState,
  ) {
    const { named } = scene;
    const startups = scene.startups.filter(({ kind, state: { family, suite } }) => {
      const isOwn = suite.runner === state.suite.runner && suite.folder === state.suite.folder;
      return family === state.family && (kind !== "session" || isOwn);
    });
    const observed = new Map<string, string[]>();
    for (const { kind, name, imported } of startups) {
      if (kind !== "session") for (const file of imported) appendTo(observed, file, fileOfNode(name));
    }
    this.everything = effects.everything;
    this.importers = new Importers(scene, (file) => observed.get(file) ?? []);
    const affected = [...effects.loads].flatMap(([file, reason]) => this.importers.add(file, reason));
    for (const startup of startups) {
      const reason = touchOf(startup, effects, scene, state)?.reason;
      if (reason === undefined) continue;
      if (startup.kind === "import") affected.push(...this.importers.add(startup.name, reason));
      else if (startup.kind === "session") this.everything ??= `${reason}; this bears on starting the run`;
      else this.collected.set(fileOfNode(startup.name), `${reason}; this bears on collecting ${startup.name}`);
    }
    // A plugin is imported by no test, and bears on all of them.
    for (const file of startups.flatMap(({ kind, imported }) => (kind === "session" ? imported : []))) {
      if (!isFolderSetUp(file) && !isPackageFile(file)) this.everything ??= this.importers.has(file);
    }
    const byName = this.everything === undefined ? affected.find((file) => named.wasLoadedByName(file)) : undefined;
    if (byName) this.everything = `${this.importers.has(byName)}, and ${byName} is loaded by name, once for all tests`;
  }

  /** Why all the tests of the file must run, those that it may have now included. */
  reasonForFile(file: string): Reason | undefined {
    const governed = this.effects.folders.find(
      ({ folder, family }) => family === this.state.family && file.startsWith(folder),
    );
    const reason =
      governed?.reason ?? this.everything ?? this.collected.get(file) ?? this.importers.reasonForTestsIn(file);
    return reason === undefined ? undefined : { basis: "wide", reason };
  }

  reasonFor(trace: TestTrace): Reason | undefined {
    const { code, fixtures, loads } = this.effects;
    const own = trace.test.symbol && code.get(trace.test.symbol);
    if (own) return { basis: "trace", reason: own };
    const touch = touchOf(trace, this.effects, this.scene, this.state);
    if (touch) return { basis: "trace", reason: touch.told };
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
}
