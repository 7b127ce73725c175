import type { LanguageFamily } from "../languages/language";
import type { FileFacts } from "../model/facts";
import type { WiredResolution } from "../model/wiring";
import { FileEdges } from "./edges/file-edges";
import { Callers } from "./flow/callers";
import { Flow } from "./flow/flow";
import { textKey, Topic } from "./incremental/keys";
import { Tracker } from "./incremental/tracker";
import { Hierarchy } from "./program/hierarchy";
import { Lookup } from "./program/lookup";
import { Modules } from "./program/modules";
import { Names } from "./program/names";
import { PackageLinks } from "./program/package-links";
import { Program } from "./program/program";
import type { ResolverState, SourceChanges, SourceFile } from "./sources";

export interface SavedProject {
  files: SourceFile[];
  manifests: Map<string, string>;
  state: ResolverState;
}

/** Turns the facts of all files into edges, and after a change tells which files' edges may differ. */
export class Resolver {
  private readonly tracker: Tracker;
  private readonly program: Program;
  private readonly hierarchy: Hierarchy;
  private readonly links: PackageLinks;
  private readonly callers: Callers;
  private readonly edges: FileEdges;

  constructor(libraryFacts: (family: LanguageFamily) => FileFacts, saved?: SavedProject, rootName = "") {
    this.tracker = new Tracker(saved?.state.dependencies);
    const program = (this.program = new Program(this.tracker, libraryFacts, rootName));
    const modules = new Modules(program);
    const names = new Names(program, modules);
    this.links = new PackageLinks(program, modules, names, saved?.state.packageUses);
    this.hierarchy = new Hierarchy(program, names, modules.packages, this.links, saved?.state.supertypes);
    const flow = new Flow(program, modules, names, this.hierarchy, new Lookup(program, this.hierarchy));
    this.callers = new Callers(flow);
    this.edges = new FileEdges(flow, this.callers, this.links);
    for (const file of saved?.files ?? []) program.add(file);
    for (const [path, text] of saved?.manifests ?? []) program.tree.setManifest(path, text);
  }

  /** Returns the paths that must be resolved again, all of them, before the next update or `saveState`. */
  update({ files = [], manifests = new Map(), removed = [] }: SourceChanges): string[] {
    const { program, tracker, hierarchy, links } = this;
    const refresh = (path: string): number[] => [...hierarchy.refresh(path), ...links.refresh(path)];
    this.callers.forgetUnits();
    // Nothing can depend on the first files, so they need no fingerprints.
    const isFirst = program.paths.length === 0;
    let changed = [
      ...removed.flatMap((path) => [...program.replace(path, undefined), ...program.tree.setManifest(path, undefined)]),
      ...[...manifests].flatMap(([path, text]) => program.tree.setManifest(path, text)),
      ...files.flatMap((file) => (isFirst ? program.add(file) : program.replace(file.path, file))),
      ...files.flatMap(({ path }) => [textKey(Topic.Hierarchy, path), textKey(Topic.Resolution, path)]),
      ...[...files.map(({ path }) => path), ...removed].map((path) => textKey(Topic.Text, path)),
      ...removed.flatMap(refresh),
    ];
    const paths = program.paths.sort();
    const outdated = new Set<string>();
    // Calls depend on who the subclasses are and which packages use each other, so those are brought up to date first.
    while (changed.length > 0) {
      const stale = tracker.invalidate(changed);
      for (const path of paths) if (stale.has(textKey(Topic.Resolution, path))) outdated.add(path);
      changed = paths.filter((path) => stale.has(textKey(Topic.Hierarchy, path))).flatMap(refresh);
    }
    return [...outdated].sort();
  }

  resolve(path: string): WiredResolution {
    return this.tracker.runAs(textKey(Topic.Resolution, path), () => this.edges.resolve(this.program.unit(path)!));
  }

  saveState(): ResolverState {
    return { dependencies: this.tracker.save(), supertypes: this.hierarchy.save(), packageUses: this.links.save() };
  }
}
