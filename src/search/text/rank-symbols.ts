import { FIELDS, type IndexedSymbol, type SymbolIndex, type Term } from "./symbol-index";
import { queryWordsOf, termOf } from "./terms";

export type TextScope = "all" | "names" | "bodies";

export interface TextMatch {
  entry: IndexedSymbol;
  /** From 0 to 1: how much of the query's weight the symbol holds. */
  score: number;
}

/** BM25F. A word in a name says the most, and one in the path or the class's name more than one in the body. */
const FIELD_WEIGHTS: Record<TextScope, Record<keyof typeof FIELDS, number>> = {
  all: { name: 8, context: 1.5, doc: 1, body: 1 },
  names: { name: 6, context: 0, doc: 0, body: 0 },
  bodies: { name: 0, context: 0, doc: 1, body: 1 },
};
/** The weighted count at which a word has half of all the effect that it can have. */
const SATURATION = 3;
/** From 0 to 1: how much a long body or name dilutes each of its words. */
const BODY_LENGTH_EFFECT = 0.8;
const NAME_LENGTH_EFFECT = 0.4;
/** What an abbreviation or a longer form is worth, against the word itself. */
const VARIANT_WEIGHT = 0.4;
const USUAL_NAME_LENGTH = 2;
/** No question is longer, and each word costs a pass over its postings. */
const MOST_QUERY_WORDS = 64;

/** Every symbol that holds a word of the query, in no order. `leastCoverage` asks for that share of its words. */
export function matchSymbols(index: SymbolIndex, query: string, scope: TextScope, leastCoverage = 0): TextMatch[] {
  const words = new Map(queryWordsOf(query).map((word) => [termOf(word), word]));
  const wanted = [...words].slice(0, MOST_QUERY_WORDS);
  const scores = new Float64Array(index.slots.length);
  const held = new Uint8Array(index.slots.length);
  const wordScores = new Float64Array(index.slots.length);
  let attainable = 0;

  for (const [text, word] of wanted) {
    const exact = index.term(text);
    const rarity = rarityOf(index, exact);
    attainable += rarity;
    const touched: number[] = [];
    if (exact) scoreTerm(index, exact, scope, rarity, wordScores, touched);
    for (const slot of touched) held[slot]!++;
    for (const variant of index.termsOpeningLike(text)) {
      if (variant === exact || !isVariant(variant.text, text, word)) continue;
      const weight = VARIANT_WEIGHT * Math.min(rarity, rarityOf(index, variant));
      scoreTerm(index, variant, scope, weight, wordScores, touched);
    }
    for (const slot of touched) {
      scores[slot]! += wordScores[slot]!;
      wordScores[slot] = 0;
    }
  }

  const matches: TextMatch[] = [];
  for (let slot = 0; slot < scores.length; slot++) {
    if (scores[slot] === 0 || held[slot]! < leastCoverage * wanted.length) continue;
    matches.push({ entry: index.slots[slot]!, score: scores[slot]! / attainable });
  }
  return matches;
}

/** Code abbreviates (`env` for "environment") and runs words together (`filename` for "file"). */
function isVariant(candidate: string, term: string, word: string): boolean {
  return term.length >= 3 && (word.startsWith(candidate) || candidate.startsWith(term));
}

function rarityOf(index: SymbolIndex, term: Term | undefined): number {
  const holders = (term?.postings.length ?? 0) / 2;
  return Math.log(1 + (index.size - holders + 0.5) / (holders + 0.5));
}

/** Raises `best` to the term's score in each symbol, so that a word counts once however many of its forms are there. */
function scoreTerm(
  index: SymbolIndex,
  { postings }: Term,
  scope: TextScope,
  weight: number,
  best: Float64Array,
  touched: number[],
): void {
  const { name, context, doc, body } = FIELDS;
  const weights = FIELD_WEIGHTS[scope];
  const usualBodyLength = index.totalBodyLength / index.size || 1;
  for (let at = 0; at < postings.length; at += 2) {
    const slot = postings[at]!;
    const counts = postings[at + 1]!;
    const { nameLength, bodyLength } = index.slots[slot]!;
    const inName = weights.name * ((counts >> name.shift) & name.most);
    const inText =
      weights.doc * ((counts >> doc.shift) & doc.most) + weights.body * ((counts >> body.shift) & body.most);
    const frequency =
      inName / (1 + NAME_LENGTH_EFFECT * (nameLength / USUAL_NAME_LENGTH - 1)) +
      inText / (1 + BODY_LENGTH_EFFECT * (bodyLength / usualBodyLength - 1)) +
      weights.context * ((counts >> context.shift) & context.most);
    if (frequency === 0) continue;
    if (best[slot] === 0) touched.push(slot);
    best[slot] = Math.max(best[slot]!, (weight * frequency) / (SATURATION + frequency));
  }
}
