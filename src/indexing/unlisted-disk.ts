/**
 * Reads for the resolver what no scan lists, such as the declarations of installed packages. Each answer is kept with
 * the graph, and asked again before an update, so that an update still equals a rebuild after an install.
 */
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import type { LanguageFamily } from "../languages/language";
import { FAMILIES } from "../languages/registry";
import { getOrCreate } from "../model/collections";
import type { FileFacts } from "../model/facts";
import { pack, unpack } from "../model/flat";
import { decodeSource } from "../platform/decode-source";
import type { Disk, DiskQuestion } from "../resolve/sources";
import type { GraphStore } from "../store/graph-store";

const ANSWERS = "disk answers";
const FAMILIES_READ = "disk families";
/** Larger declarations are generated lists, of icons or of a cloud's services, and would cost more than they tell. */
const MAX_FILE_BYTES = 2_000_000;
const MAX_OUTLINE_LENGTH = 400_000;

const extractors = new Map<LanguageFamily, (source: string) => FileFacts>();

export class UnlistedDisk implements Disk {
  /** After a line break, each has what tells that its file changed. */
  private known: Map<DiskQuestion, string> | undefined;
  private readonly waiting = new Map<DiskQuestion, LanguageFamily>();
  private families: Set<string> | undefined;

  /** @param root Left out, there is nothing to read. */
  constructor(
    private readonly store: GraphStore,
    private readonly root?: string,
  ) {}

  get isWaiting(): boolean {
    return this.waiting.size > 0;
  }

  answer(question: DiskQuestion): string {
    return getOrCreate(this.answers, question, () => this.lookUp(question)).split("\n")[0]!;
  }

  text(path: string): string | undefined {
    try {
      return decodeSource(readFileSync(resolve(this.root!, path)));
    } catch {
      return undefined;
    }
  }

  declarations(path: string, family: LanguageFamily): FileFacts | undefined {
    this.familiesRead.add(family.id);
    const extract = extractors.get(family);
    if (!extract) return void this.waiting.set(`file ${path}`, family);
    try {
      const outline = family.installed!.outline(this.text(path) ?? "");
      return outline.length > MAX_OUTLINE_LENGTH ? undefined : asDeclarations(extract(outline));
    } catch {
      // What cannot be parsed declares nothing.
      return undefined;
    }
  }

  /**
   * Loads the parsers that this graph has ever needed here, which for most projects is none. Returns the questions that
   * were left open for want of one.
   */
  async loadParsers(): Promise<DiskQuestion[]> {
    for (const family of FAMILIES.filter((each) => this.familiesRead.has(each.id) && !extractors.has(each))) {
      const { extractorFor } = await import("../languages/extract-facts");
      extractors.set(family, await extractorFor(`installed${family.library.extension}`));
    }
    const questions = [...this.waiting.keys()];
    this.waiting.clear();
    return questions;
  }

  /** The questions that have another answer now. */
  outdated(): DiskQuestion[] {
    return [...this.answers].flatMap(([question, answer]) => (this.lookUp(question) === answer ? [] : question));
  }

  forget(questions: readonly DiskQuestion[]): void {
    for (const question of questions) this.answers.delete(question);
  }

  save(): void {
    this.store.blobs.set(ANSWERS, pack([...this.answers])).set(FAMILIES_READ, pack([...this.familiesRead]));
  }

  private get familiesRead(): Set<string> {
    const saved = this.families ? undefined : this.store.blobs.get(FAMILIES_READ);
    return (this.families ??= new Set(saved && unpack<string[]>(saved)));
  }

  private get answers(): Map<DiskQuestion, string> {
    if (this.known) return this.known;
    const saved = this.store.blobs.get(ANSWERS);
    return (this.known = new Map(saved && unpack<[DiskQuestion, string][]>(saved)));
  }

  private lookUp(question: DiskQuestion): string {
    if (this.root === undefined) return "";
    const kind = question.slice(0, question.indexOf(" "));
    const subject = question.slice(kind.length + 1);
    if (kind === "variable") return process.env[subject] ?? "";
    const path = resolve(this.root, subject);
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (kind === "folder") return stats?.isDirectory() ? "yes" : "";
      if (kind === "names") return stats?.isDirectory() ? readdirSync(path).sort().join("/") : "";
      if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return "";
      const real = realpathSync.native(path);
      // Where letter case is ignored, the class `Session` would be found as the module `session`.
      if (basename(real) !== basename(path) && basename(real).toLowerCase() === basename(path).toLowerCase()) return "";
      return `${relative(this.root, real).replaceAll("\\", "/")}\n${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    } catch {
      return "";
    }
  }
}

/** Nothing of an installed file is a symbol, and a function that declares no result may return anything. */
function asDeclarations(facts: FileFacts): FileFacts {
  for (const declaration of facts.declarations.slice(1)) {
    delete declaration.symbol;
    if (declaration.kind !== "function") continue;
    declaration.type ??= { is: "any" };
    delete declaration.values;
  }
  return facts;
}
