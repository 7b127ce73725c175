import type { TextType } from "../languages/unread";
import { compareText, getOrCreate } from "../model/collections";
import { type Limits, limitsFor, measureText } from "./measure-text";

/** A file of the project's own that gave the graph nothing. */
export interface UnreadFile extends TextType {
  path: string;
}

export interface UnreadEntry extends UnreadFile {
  size: number;
  stamp: string;
  /** It was written so lately that a second write could leave the stamp as it is. */
  isFresh?: boolean;
}

/** Where an unread file spells a word. */
export interface UnreadPlace {
  file: string;
  /** The first that does, from 1. */
  line: number;
  kind: UnreadFile["kind"];
  language: string;
}

/** What the scan passed over that the user may want to know of. */
export interface LeftOut {
  /** Each looks like a build's output, yet git tracks this many source files in it. */
  folders: { folder: string; files: number }[];
  /** Those of `project.exclude` that leave nothing out. */
  unmatchedGlobs: string[];
  /** The only ones that are indexed, where `index --lang` chose some. */
  languages?: readonly string[];
}

/** A larger one is data that a program wrote. */
const MAX_CONFIG_BYTES = 512 * 1024;
const MAX_SOURCE_BYTES = 32 * 1024 * 1024;
/** Lenses ask about each function of a file, again at every redraw. */
const REMEMBERED_WORDS = 5000;

/** The project's text outside the graph, as of the last refresh. A file is read when first needed, and once. */
export class UnreadFiles {
  private entries: readonly UnreadEntry[] = [];
  private texts = new Map<string, { stamp: string; text: string | undefined }>();
  private readonly places = new Map<string, readonly UnreadPlace[]>();

  /** @param list Gives the same array until a file has changed. */
  constructor(
    private readonly list: () => readonly UnreadEntry[],
    private readonly read: (path: string) => string | undefined,
    private readonly limits: () => Limits,
  ) {}

  /** In the order of their paths. The array is the same until one of them changes, so it can key a cache. */
  files(): readonly UnreadFile[] {
    return this.current();
  }

  /** Decoded. Undefined for any other path, and for a file that is binary, minified, too large or unreadable. */
  text(path: string): string | undefined {
    const entry = this.current().find((each) => each.path === path);
    return entry && this.textOf(entry);
  }

  /** The files that hold the name as a whole word, in the order of their paths. */
  placesOf(name: string): readonly UnreadPlace[] {
    const entries = this.current();
    if (this.places.size >= REMEMBERED_WORDS) this.places.clear();
    return getOrCreate(this.places, name, () =>
      entries.flatMap((entry) => {
        const text = this.textOf(entry) ?? "";
        const at = indexOfWord(text, name);
        const { path: file, kind, language } = entry;
        return at < 0 ? [] : [{ file, line: text.slice(0, at).split("\n").length, kind, language }];
      }),
    );
  }

  /** The lines of each source file and template that is text. */
  sourceLines(): (UnreadFile & { lines: number })[] {
    return this.current().flatMap((entry) => {
      const { path, kind, language } = entry;
      const text = kind === "config" ? undefined : this.textOf(entry);
      return text === undefined ? [] : [{ path, kind, language, lines: measureText(text, this.limits()).lines }];
    });
  }

  /** Lets go of the texts. */
  release(): void {
    this.texts.clear();
    this.places.clear();
  }

  private current(): readonly UnreadEntry[] {
    const entries = this.list();
    if (entries === this.entries) return entries;
    const known = this.texts;
    this.texts = new Map();
    for (const { path, stamp } of entries) {
      if (known.get(path)?.stamp === stamp) this.texts.set(path, known.get(path)!);
    }
    this.places.clear();
    return (this.entries = entries);
  }

  private textOf(entry: UnreadEntry): string | undefined {
    const { path, kind, size, stamp } = entry;
    return getOrCreate(this.texts, path, () => {
      const text = size <= (kind === "config" ? MAX_CONFIG_BYTES : MAX_SOURCE_BYTES) ? this.read(path) : undefined;
      const limits = limitsFor(path, this.limits());
      return {
        stamp: entry.isFresh ? "" : stamp,
        text: text !== undefined && !measureText(text, limits).problem ? text : undefined,
      };
    }).text;
  }
}

/** Whether two lists, both in order, have the same files with the same stamps. */
export function haveSameStamps(entries: readonly UnreadEntry[], earlier: readonly UnreadEntry[]): boolean {
  const isSame = ({ path, stamp }: UnreadEntry, place: number): boolean =>
    path === earlier[place]!.path && stamp === earlier[place]!.stamp;
  return entries === earlier || (entries.length === earlier.length && entries.every(isSame));
}

/** The entries in order, as the earlier array itself when no file can have changed. */
export function sortedUnlessSame(entries: UnreadEntry[], earlier: readonly UnreadEntry[]): readonly UnreadEntry[] {
  entries.sort((a, b) => compareText(a.path, b.path));
  return haveSameStamps(entries, earlier) && !earlier.some(({ isFresh }) => isFresh) ? earlier : entries;
}

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

function indexOfWord(text: string, word: string): number {
  if (word === "") return -1;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    // In JSON, and so in a notebook, `\t` or `\n` may stand just before a name.
    const starts = !WORD_CHARACTER.test(text[at - 1] ?? "") || text[at - 2] === "\\";
    if (starts && !WORD_CHARACTER.test(text[at + word.length] ?? "")) return at;
  }
  return -1;
}
