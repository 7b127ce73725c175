import { appendTo, getOrCreate } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { ownSources, type SourceFile } from "../source-file";
import { identifiersOf, splitIdentifier, termOf } from "./terms";

/** Where a field's count lies in a posting's packed counts. A count stops at `most`. */
export const FIELDS = {
  name: { shift: 0, most: 3 },
  /** The file's path and the names around the symbol. */
  context: { shift: 2, most: 3 },
  doc: { shift: 4, most: 63 },
  body: { shift: 10, most: 1023 },
} as const;
type Field = (typeof FIELDS)[keyof typeof FIELDS];

export interface IndexedSymbol {
  symbol: GraphSymbol;
  inTestFile: boolean;
  /** In words. */
  nameLength: number;
  bodyLength: number;
}

export interface Term {
  text: string;
  /** Pairs of a slot and its packed counts. */
  postings: number[];
  /** The counts in the symbol that is being added. */
  pending: number;
}

/** An inverted index of symbols, updated a file at a time. */
export class SymbolIndex {
  /** A removed symbol leaves a hole, which the next one fills. */
  readonly slots: (IndexedSymbol | undefined)[] = [];
  size = 0;
  totalBodyLength = 0;

  private readonly terms = new Map<string, Term>();
  private readonly termsByOpening = new Map<string, Term[]>();
  private readonly termsByIdentifier = new Map<string, Term[]>();
  private readonly files = new Map<string, { slots: number[]; terms: Term[] }>();
  private readonly freeSlots: number[] = [];

  term(text: string): Term | undefined {
    return this.terms.get(text);
  }

  /** The terms that start with the same three letters: where abbreviations and longer forms are found. */
  termsOpeningLike(text: string): readonly Term[] {
    return this.termsByOpening.get(text.slice(0, 3)) ?? [];
  }

  add(file: SourceFile): void {
    const sources = ownSources(file);
    const place = file.path.replace(/\.\w+$/, "");
    const slots: number[] = [];
    const fileTerms = new Set<Term>();
    file.symbols.forEach((symbol, index) => {
      const seen: Term[] = [];
      const containers = symbol.qualifiedName.slice(0, Math.max(0, symbol.qualifiedName.lastIndexOf(symbol.name)));
      const name = symbol.kind === "module" ? place.slice(place.lastIndexOf("/") + 1) : symbol.name;
      const nameLength = this.count(name, FIELDS.name, seen);
      this.count(`${place} ${containers}`, FIELDS.context, seen);
      this.count(symbol.doc ?? "", FIELDS.doc, seen);
      const bodyLength = this.count(sources[index]!, FIELDS.body, seen);

      const slot = this.freeSlots.pop() ?? this.slots.length;
      this.slots[slot] = { symbol, inTestFile: file.isTest, nameLength, bodyLength };
      this.size++;
      this.totalBodyLength += bodyLength;
      slots.push(slot);
      for (const term of seen) {
        term.postings.push(slot, term.pending);
        term.pending = 0;
        fileTerms.add(term);
      }
    });
    this.files.set(file.path, { slots, terms: [...fileTerms] });
  }

  /** Takes all the paths at once, so that each posting list is filtered only once. */
  remove(paths: readonly string[]): void {
    const touched = new Set<Term>();
    for (const path of paths) {
      const file = this.files.get(path);
      if (!file) continue;
      this.files.delete(path);
      for (const term of file.terms) touched.add(term);
      for (const slot of file.slots) {
        this.size--;
        this.totalBodyLength -= this.slots[slot]!.bodyLength;
        this.slots[slot] = undefined;
        this.freeSlots.push(slot);
      }
    }
    for (const { postings } of touched) {
      let kept = 0;
      for (let at = 0; at < postings.length; at += 2) {
        if (!this.slots[postings[at]!]) continue;
        postings[kept++] = postings[at]!;
        postings[kept++] = postings[at + 1]!;
      }
      postings.length = kept;
    }
  }

  /** Adds the words of the text to the pending counts, and returns how many there were. */
  private count(text: string, { shift, most }: Field, seen: Term[]): number {
    let length = 0;
    for (const identifier of identifiersOf(text)) {
      for (const term of this.termsByIdentifier.get(identifier) ?? this.learn(identifier)) {
        if (term.pending === 0) seen.push(term);
        if (((term.pending >> shift) & most) < most) term.pending += 1 << shift;
        length++;
      }
    }
    return length;
  }

  private learn(identifier: string): Term[] {
    const terms = splitIdentifier(identifier).map((word) =>
      getOrCreate(this.terms, termOf(word), (text) => {
        const term: Term = { text, postings: [], pending: 0 };
        appendTo(this.termsByOpening, text.slice(0, 3), term);
        return term;
      }),
    );
    this.termsByIdentifier.set(identifier, terms);
    return terms;
  }
}
