import type { LanguageFamily, UnlistedFiles } from "../../languages/language";
import { textKey, Topic } from "../incremental/keys";
import type { Tracker } from "../incremental/tracker";
import { Unit } from "../program/unit";
import type { Disk, DiskQuestion } from "../sources";

/** Starts the path of an installed file or folder, so that it is never taken for one of the project's. */
export const INSTALLED = "\x01";

/** The disk, with each question recorded as a dependency. */
export class Unlisted implements UnlistedFiles {
  private readonly units = new Map<string, Unit | undefined>();

  constructor(
    private readonly tracker: Tracker,
    private readonly disk: Disk,
  ) {}

  find(path: string): string | undefined {
    return this.ask(`file ${path}`) || undefined;
  }

  text(path: string): string | undefined {
    return this.find(path) && this.disk.text(path);
  }

  hasFolder(path: string): boolean {
    return this.ask(`folder ${path}`) !== "";
  }

  namesIn(folder: string): string[] {
    return this.ask(`names ${folder}`).split("/").filter(Boolean);
  }

  environment(name: string): string | undefined {
    return this.ask(`variable ${name}`) || undefined;
  }

  /** To the resolver it is library code: never a target, and never changed by an edit. */
  installedUnit(marked: string, family: LanguageFamily): Unit | undefined {
    const path = marked.slice(INSTALLED.length);
    if (!this.find(path)) return undefined;
    if (!this.units.has(path)) {
      const facts = this.disk.declarations(path, family);
      this.units.set(
        path,
        facts && new Unit({ path: marked, family, isTest: false, isLibrary: true, isInstalled: true }, facts),
      );
    }
    return this.units.get(path);
  }

  /** Returns the keys that changed. */
  outdate(questions: readonly DiskQuestion[]): number[] {
    for (const question of questions) this.units.delete(question.replace(/^file /, ""));
    return questions.map((question) => textKey(Topic.Disk, question));
  }

  unload(): void {
    this.units.clear();
  }

  private ask(question: DiskQuestion): string {
    this.tracker.read(textKey(Topic.Disk, question));
    return this.disk.answer(question);
  }
}
