import { isLoadable, isTemplate } from "../../languages/registry";
import { groupBy } from "../../model/collections";
import { conventionsFor } from "../../runners/conventions";
import { isRunnerFile } from "../../runners/scripts/configuration";
import { fileOfNode } from "../../runtime/traces/records";
import { type Effects, folderOf, type Reason } from "./effects";
import { Importers } from "./importers";
import { familyOf } from "./other-files";
import type { Scene } from "./scene";
import type { StaticUsers } from "./static-users";
import { isLooseHelper } from "./test-files";

/** Once every test is selected, going on only finds better reasons, which is worth no more symbols than this. */
const MAX_WALK_FOR_REASONS = 1000;

/** Judges tests without a trace by walking the graph backwards. */
export class StaticMatcher {
  private readonly reached = new Map<string, string>();
  private readonly importers: Importers;
  private readonly folders: Effects["folders"];
  /** The same, for the tests that come from outside the program. */
  private readonly fromOutside: Effects["folders"] = [];

  /** @param isEnough Ends the walk at the first symbol that it holds for. */
  constructor(
    private readonly scene: Scene,
    private readonly users: StaticUsers,
    private readonly effects: Effects,
    private readonly isEnough: (id: string) => boolean = () => false,
  ) {
    this.importers = new Importers(scene, (file) => users.filesUsing(file));
    this.folders = [...effects.folders];
    const asking = [...effects.fixtures].flatMap(([name, reason]) =>
      users.askersOf(name, true).map((id) => [id, reason] as const),
    );
    const starts = [...effects.code, ...effects.loads, ...asking];
    for (const [file, reason] of new Map(starts.map(([id, reason]) => [fileOfNode(id), reason])))
      this.widenForHelper(file, reason);
    for (const inPackage of groupBy(starts, ([id]) => users.entries.homeOf(fileOfNode(id))).values())
      this.walk(new Map(inPackage));
  }

  reasonForFile(file: string): Reason | undefined {
    const holdsIt = ({ folder, family }: Effects["folders"][number]): boolean =>
      family === familyOf(file) && file.startsWith(folder);
    const outside = this.fromOutside.find(holdsIt);
    const reason =
      this.importers.reasonForTestsIn(file) ??
      this.folders.find(holdsIt)?.reason ??
      (outside && this.users.entries.testsFromOutside(file) ? outside.reason : undefined);
    return reason === undefined ? undefined : { basis: "wide", reason };
  }

  reasonFor(id: string): Reason | undefined {
    const reason = this.reached.get(id);
    if (reason === undefined) return undefined;
    return {
      basis: "static",
      reason: this.effects.code.has(id) ? reason : `the source leads from it to the change: ${reason}`,
    };
  }

  private walk(pending: Map<string, string>): void {
    const files = new Set<string>();
    for (const [id, reason] of pending) {
      const file = fileOfNode(id);
      if (id !== file && !this.reached.has(id)) this.reached.set(id, reason);
      if (this.isEnough(id) || (this.reached.size > MAX_WALK_FOR_REASONS && this.selectsAll(file))) return;
      if (!files.has(file) && isLoadable(file)) this.widenForProgram(file, reason);
      files.add(file);
      const { ids, annotation } =
        id === file && isLoadable(file) && !isTemplate(file) ? { ids: this.load(file, reason) } : this.users.of(id);
      for (const user of ids) if (!pending.has(user)) pending.set(user, reason);
      if (annotation) this.widen(this.folders, file, `${reason}, and a framework may call ${id} for its ${annotation}`);
    }
  }

  /** Returns the code that loads one of the affected files without importing it. */
  private load(start: string, cause: string): string[] {
    return this.importers.add(start, cause).flatMap((file) => {
      if (isRunnerFile(file)) {
        this.folders.push({
          folder: folderOf(file),
          family: familyOf(file)!,
          reason: `${cause}, and the runner loads ${file}`,
        });
      } else if (!this.isWidened(this.folders, file) && this.scene.named.mayBeLoadedByName(file)) {
        this.widen(this.folders, file, `${cause}, and a runner or a library may load ${file} by name`);
      }
      if (!conventionsFor(file).loadsNoOtherHelper) this.widenForHelper(file, cause);
      this.widenForProgram(file, cause);
      return this.users.loadersOf(file);
    });
  }

  private widenForHelper(file: string, cause: string): void {
    if (!isLooseHelper(this.scene.graph, file, this.users.runnable)) return;
    this.widen(this.folders, file, `${cause}, and the source does not show which tests use ${file}`);
  }

  /** A file that nothing uses is where a program starts, or what a server finds by its place. */
  private widenForProgram(file: string, cause: string): void {
    const { scene, users } = this;
    if (this.isWidened(this.fromOutside, file) || scene.graph.file(file)?.isTest !== false || users.runnable.has(file))
      return;
    if (scene.importersOf(file).length + users.filesUsing(file).length > 0) return;
    this.widen(this.fromOutside, file, `${cause}, and a test that imports no source may reach ${file} from outside`);
  }

  private selectsAll(file: string): boolean {
    return this.folders.some(({ folder, family }) => folder === "" && family === familyOf(file));
  }

  private isWidened(folders: Effects["folders"], file: string): boolean {
    const home = this.users.entries.homeOf(file);
    return folders.some(({ folder, family }) => family === familyOf(file) && home.startsWith(folder));
  }

  private widen(folders: Effects["folders"], file: string, reason: string): void {
    if (!this.isWidened(folders, file))
      folders.push({ folder: this.users.entries.homeOf(file), family: familyOf(file)!, reason });
  }
}
