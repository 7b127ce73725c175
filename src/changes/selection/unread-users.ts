/** Components, templates and other text outside the graph pass a change on: they name what changed, and code names them. */
import { posix } from "node:path";
import type { Project } from "../../graph/project";
import { appendTo, getOrCreate } from "../../model/collections";
import { ownersOfLines } from "../../runtime/line-layout";
import type { Outlines } from "./outlines";

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
/** These name files too, but no test goes through them. */
const NOT_LOADED = /^(sh|bash|zsh|fish|ps1|bat|cmd|script|sql|notebook|pyi|gradle)$/;

export interface Spellers {
  /** The symbols whose text names the file, or an unread file that leads to it. */
  symbols: string[];
  /** Whether some way up from the file ends in one that nothing names, so that a convention must load it. */
  hasLooseEnd: boolean;
}

export class UnreadUsers {
  private words: Map<string, string[]> | undefined;
  private readonly direct = new Map<string, { symbols: string[]; files: string[] }>();
  private texts: Map<string, string> | undefined;

  constructor(
    private readonly project: Project,
    private readonly outlines: Outlines,
  ) {}

  /** The unread source files and templates that hold the word. */
  holding(word: string): readonly string[] {
    if (!this.words) {
      this.words = new Map();
      for (const [path, text] of this.allTexts())
        for (const each of new Set(text.match(WORD))) appendTo(this.words, each, path);
    }
    return this.words.get(word) ?? [];
  }

  /** The unread files that may import the source file. */
  importing(path: string): string[] {
    const stem = posix.basename(path.replace(/(\/index)?\.\w+$/, ""));
    const holders = this.holding(stem.match(WORD)?.[0] ?? "");
    return holders.filter((file) =>
      new RegExp(`/${stem.replace(/\W/g, "\\$&")}(\\.\\w+)?["']`).test(this.allTexts().get(file)!),
    );
  }

  spellersOf(path: string): Spellers {
    const [files, symbols] = [new Set([path]), new Set<string>()];
    let hasLooseEnd = false;
    for (const file of files) {
      const found = this.directSpellersOf(file);
      hasLooseEnd ||= found.symbols.length + found.files.length === 0;
      for (const id of found.symbols) symbols.add(id);
      for (const next of found.files) files.add(next);
    }
    return { symbols: [...symbols], hasLooseEnd: hasLooseEnd || symbols.size === 0 };
  }

  private directSpellersOf(path: string): { symbols: string[]; files: string[] } {
    return getOrCreate(this.direct, path, () => {
      const { outlines, project } = this;
      const name = posix.basename(path.replace(/\/$/, ""));
      const holders = outlines.filesHolding(name);
      const symbols = holders.flatMap((file) => {
        const inFile = project.graph.symbolsIn(file);
        const owners = ownersOfLines(inFile);
        const lines = outlines.lines(file);
        return lines.flatMap((line, at) => (line.includes(name) ? inFile[owners[at + 1] ?? 0]!.id : []));
      });
      // A component may be registered for all, and then only its tag is written.
      const tag = /^[A-Z]/.test(name) ? `<${name.split(".")[0]}` : name;
      const files = [...this.allTexts()].filter(
        ([file, text]) => file !== path && (text.includes(name) || text.includes(tag)),
      );
      return { symbols, files: files.map(([file]) => file) };
    });
  }

  private allTexts(): Map<string, string> {
    const { unread } = this.project;
    const files = this.texts
      ? []
      : unread.files().filter(({ kind, language }) => kind !== "config" && !NOT_LOADED.test(language));
    return (this.texts ??= new Map(files.map(({ path }) => [path, unread.text(path) ?? ""])));
  }
}
