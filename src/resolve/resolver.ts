/**
 * A call's target depends on values that may come from any file. One memoised evaluator follows them on demand, and
 * records what each answer read, so an edit resolves only the files whose answers may differ. Rejected: a pass for each
 * language, which would solve the same problem once for each.
 */
import type { LanguageFamily } from "../languages/language";
import type { FileFacts } from "../model/facts";
import { dropSites } from "../model/packed-facts";
import type { WiredResolution } from "../model/wiring";
import { FileEdges } from "./edges/file-edges";
import { Callers } from "./flow/callers";
import { Flow } from "./flow/flow";
import { DigestTable } from "./incremental/digest-table";
import { type Answer, Gates, type Question } from "./incremental/gates";
import { textKey, Topic } from "./incremental/keys";
import { Tracker } from "./incremental/tracker";
import { Hierarchy } from "./program/hierarchy";
import { Lookup } from "./program/lookup";
import { Modules } from "./program/modules";
import { Names } from "./program/names";
import { PackageLinks } from "./program/package-links";
import { Program } from "./program/program";
import { NO_DISK, type ResolverState, type SourceChanges, type SourceFile } from "./sources";

export interface SavedProject {
  files: SourceFile[];
  manifests: Map<string, string>;
  state: ResolverState;
}

/** All that holds facts, or what was inferred from them. */
interface Inference {
  hierarchy: Hierarchy;
  links: PackageLinks;
  flow: Flow;
  callers: Callers;
  edges: FileEdges;
}

function inferenceOn(
  program: Program,
  gates: Gates,
  state?: Pick<ResolverState, "supertypes" | "packageUses">,
): Inference {
  const modules = new Modules(program);
  const names = new Names(program, modules);
  const links = new PackageLinks(program, modules, names, state?.packageUses);
  const hierarchy = new Hierarchy(program, names, modules.packages, links, state?.supertypes);
  const flow = new Flow(program, modules, names, hierarchy, new Lookup(program, hierarchy, gates), gates);
  const callers = new Callers(flow);
  return { hierarchy, links, flow, callers, edges: new FileEdges(flow, callers, links) };
}

function answerTo({ topic, entity, detail }: Question, { flow, callers }: Inference): Answer {
  switch (topic) {
    case Topic.Arguments:
      return callers.passedFor(entity, Number(detail));
    case Topic.Attribute:
      return flow.members.stored(entity, detail);
    case Topic.Overrides:
      return flow.lookup.overrides(entity, detail);
    case Topic.Following:
      return flow.lookup.afterClass(entity, detail);
    default:
      return flow.evaluator.held(entity);
  }
}

/** Turns the facts of all files into edges, and after a change tells which files' edges may differ. */
export class Resolver {
  private readonly tracker: Tracker;
  private readonly program: Program;
  private readonly digests: DigestTable;
  private readonly gates: Gates;
  private inference: Inference;

  constructor(libraryFacts: (family: LanguageFamily) => FileFacts, saved?: SavedProject, disk = NO_DISK) {
    this.tracker = new Tracker(saved?.state.dependencies);
    this.program = new Program(this.tracker, libraryFacts, disk);
    this.digests = new DigestTable(saved?.state);
    this.gates = new Gates(this.program, this.digests);
    this.inference = inferenceOn(this.program, this.gates, saved?.state);
    for (const file of saved?.files ?? []) this.program.add(file);
    for (const [path, text] of saved?.manifests ?? []) this.program.tree.setManifest(path, text);
  }

  /** Frees the facts and all that was inferred. They are worked out again as they are needed, to the same results. */
  forget(): void {
    const { hierarchy, links } = this.inference;
    this.program.unload();
    this.inference = inferenceOn(this.program, this.gates, { supertypes: hierarchy.save(), packageUses: links.save() });
  }

  /**
   * Returns the paths that must be resolved again, all of them, before the next update or `saveState`.
   * @param betweenFiles May call `forget`.
   */
  update(
    { files = [], manifests = new Map(), removed = [], onDisk = [] }: SourceChanges,
    betweenFiles?: () => void,
  ): string[] {
    const { program, tracker } = this;
    const refresh = (path: string): number[] => [
      ...this.inference.hierarchy.refresh(path),
      ...this.inference.links.refresh(path),
    ];
    this.inference.callers.forgetUnits();
    // Nothing can depend on the first files, so they need no fingerprints.
    const isFirst = program.paths.length === 0;
    let changed = [
      ...program.tree.unlisted.outdate(onDisk),
      ...removed.flatMap((path) => [...program.replace(path, undefined), ...program.tree.setManifest(path, undefined)]),
      ...[...manifests].flatMap(([path, text]) => program.tree.setManifest(path, text)),
      ...files.flatMap((file) => (isFirst ? program.add(file) : program.replace(file.path, file))),
      ...files.flatMap(({ path }) => [textKey(Topic.Hierarchy, path), textKey(Topic.Resolution, path)]),
      ...[...files.map(({ path }) => path), ...removed].map((path) => textKey(Topic.Text, path)),
      ...removed.flatMap(refresh),
    ];
    const paths = program.paths.sort();
    const outdated = new Set<string>();
    // Installed declarations have no fingerprints, so nothing tells which of them changed.
    const edited = onDisk.length > 0 ? undefined : changed;
    // Calls depend on who the subclasses are and which packages use each other, so those are brought up to date first.
    while (changed.length > 0 || tracker.isAtGates) {
      const stale = changed.length > 0 ? tracker.invalidate(changed) : this.passGates(edited);
      for (const path of paths) if (stale.has(textKey(Topic.Resolution, path))) outdated.add(path);
      changed = paths
        .filter((path) => stale.has(textKey(Topic.Hierarchy, path)))
        .flatMap((path) => {
          betweenFiles?.();
          return refresh(path);
        });
    }
    return [...outdated].sort();
  }

  resolve(path: string): WiredResolution {
    const unit = this.program.unit(path)!;
    const resolution = this.tracker.runAs(textKey(Topic.Resolution, path), () => this.inference.edges.resolve(unit));
    this.gates.record();
    dropSites(unit.facts);
    return resolution;
  }

  saveState(): ResolverState {
    const { hierarchy, links } = this.inference;
    // Only a failure leaves any.
    this.gates.record(false);
    return {
      dependencies: this.tracker.save(),
      ...this.digests.save(),
      supertypes: hierarchy.save(),
      packageUses: links.save(),
    };
  }

  /** @param edited Left out, every gate counts as changed. */
  private passGates(edited: readonly number[] | undefined): Set<number> {
    const ask = (question: Question): Answer => answerTo(question, this.inference);
    const stale = this.tracker.passGates(edited ? this.gates.judge(new Set(edited), ask) : () => true);
    this.gates.record();
    return stale;
  }
}
