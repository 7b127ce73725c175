/**
 * Files that no import accounts for: a runner or a library loads them by name, as it does settings, routes, migrations
 * and set-up files. It does so once, and reads their values where no trace looks, so any test may depend on them.
 */
import { posix } from "node:path";
import type { Project } from "../../graph/project";
import { dynamicsOf, isPackageFile } from "../../languages/dynamics";
import { modulePath } from "../../languages/module-names";
import { isLoadable } from "../../languages/registry";
import { appendTo, getOrCreate } from "../../model/collections";
import { isFolderSetUp } from "../../runners/conventions";
import type { Collection } from "../../runners/pytest/collection";
import { isRunnerFile, runnerSettingsIn } from "../../runners/scripts/configuration";
import type { StartupTrace } from "../../runtime/observations";
import { folderOf } from "./effects";
import type { Outlines } from "./outlines";

const QUOTED_NAME = /["'`]([\w@.~<>/:-]{1,300})(?=["'`])/g;
const BARE_NAME = /([\w@.~<>/:-]{1,300})/g;

export interface Mention {
  holder: string;
  /** Left out where the holder is no source file. */
  line?: number;
  /** What it names in the file, as in `shop.gate.Gate`. */
  member?: string;
  /** `path` is resolved by whoever holds it, and `name` by an import that anything may repeat. */
  by: "path" | "name";
}

type Written = Pick<Mention, "holder" | "line"> & { text: string };

export class NamedFiles {
  private readonly loaded: ReadonlySet<string>;
  private readonly collected: ReadonlySet<string>;
  private readonly mentions = new Map<string, Mention[]>();
  private written: Map<string, Written[]> | undefined;

  constructor(
    private readonly project: Project,
    private readonly outlines: Outlines,
    private readonly collection: Collection,
    startups: readonly StartupTrace[],
  ) {
    const named = (kind: string): Set<string> =>
      new Set(startups.flatMap((each) => (each.kind === kind ? each.name : [])));
    [this.loaded, this.collected] = [named("import"), named("collection")];
  }

  /** Whether a trace saw the file loaded, and more than its importers may have asked for it. */
  wasLoadedByName(file: string): boolean {
    if (!this.loaded.has(file) || this.collected.has(file) || isFolderSetUp(file)) return false;
    const isImported = this.project.graph
      .importersOf(file)
      .some((edge) => !edge.typeOnly && this.loaded.has(edge.file));
    return (!isImported && !isPackageFile(file)) || this.isNamed(file);
  }

  /** What the source alone says of that. */
  mayBeLoadedByName(file: string): boolean {
    const { graph } = this.project;
    if (isFolderSetUp(file) || !graph.file(file)) return false;
    const isOrphan = !graph.file(file)!.isTest && graph.importersOf(file).length === 0;
    const hasFile = (path: string): boolean => graph.file(path) !== undefined;
    if (isOrphan && dynamicsOf(file)?.isLibraryModule?.(file, this.outlines.text(file), hasFile)) return true;
    return this.isNamed(file);
  }

  /** Whether a name of the file's top level is one of such a file, be it through a re-export. */
  offers(file: string, name: string): boolean {
    const files = new Set([file]);
    for (const each of files) {
      if (this.wasLoadedByName(each) || this.mayBeLoadedByName(each)) return true;
      // A module of definitions imports a value to use it, and one of settings to pass it on.
      for (const edge of this.project.graph.importersOf(each))
        if (edge.name === "*" || (edge.name === name && this.holdsOnlyValues(edge.file))) files.add(edge.file);
    }
    return false;
  }

  /** The strings outside the tests, and the settings of runners, that name the file or something in it. */
  mentionsOf(file: string): readonly Mention[] {
    return getOrCreate(this.mentions, file, () => {
      const importers = new Set(this.project.graph.importersOf(file).map((edge) => edge.file));
      const base = modulePath(file);
      const dotted = `.${dynamicsOf(file)?.dottedName?.(file) ?? ""}`;
      const isName = (name: string): boolean =>
        dotted.endsWith(`.${name}`) && (name.includes(".") || importers.size === 0);
      return (this.writtenNames().get(posix.basename(base)) ?? []).flatMap(({ text, holder, line }): Mention[] => {
        if (holder === file) return [];
        const path = text.replace(/^(<rootDir>|[@~])\//, "./");
        const paths = [posix.join(folderOf(holder), path), posix.normalize(path)];
        if (paths.includes(file) || (path.includes("/") && paths.includes(base)))
          return importers.has(holder) ? [] : [{ holder, line, by: "path" }];
        if (isName(text)) return [{ holder, line, by: "name" }];
        const [, module, member] = /^(.+)[.:](\w+)$/.exec(text) ?? [];
        return module && dotted.endsWith(`.${module}`) ? [{ holder, line, member, by: "name" }] : [];
      });
    });
  }

  private isNamed(file: string): boolean {
    return this.mentionsOf(file).some(({ holder, member, by }) =>
      by === "name" ? !member : !dynamicsOf(file)?.dottedName && this.isForRunner(holder),
    );
  }

  private isForRunner(holder: string): boolean {
    return isRunnerFile(holder) || !this.project.graph.file(holder);
  }

  private holdsOnlyValues(file: string): boolean {
    return this.project.graph.symbolsIn(file).every(({ kind }) => kind === "module" || kind === "variable");
  }

  /** By each of their last two parts. */
  private writtenNames(): Map<string, Written[]> {
    if (this.written) return this.written;
    const written = (this.written = new Map<string, Written[]>());
    const add = (holder: string, source: string, pattern: RegExp, line?: number): void => {
      for (const [, text] of source.matchAll(pattern))
        for (const part of new Set(text!.split(/[./:]/).slice(-2)))
          appendTo(written, part, { text: text!, holder, line });
    };
    const { graph, unread } = this.project;
    const settings = new Set<ReturnType<Collection["settingsFor"]>>();
    for (const { path, isTest } of graph.files()) {
      if (isTest) settings.add(this.collection.settingsFor(path));
      if ((isTest && !isFolderSetUp(path) && !isRunnerFile(path)) || !isLoadable(path)) continue;
      this.outlines
        .text(path)
        .split("\n")
        .forEach((text, at) => add(path, text, QUOTED_NAME, at + 1));
    }
    for (const each of settings) if (each) add(each.path, [...each.values.values()].flat().join(" "), BARE_NAME);
    for (const { path } of unread.files()) add(path, runnerSettingsIn(path, () => unread.text(path)) ?? "", BARE_NAME);
    return written;
  }
}
