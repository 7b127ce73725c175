import type { GraphSymbol } from "../model/graph";

export interface FoldedSource {
  text: string;
  /** Code is missing from it, and not only the rest of a doc. */
  isCut: boolean;
}

/** How many lines of a long docstring or doc comment stay. */
const DOC_LINES_KEPT = 3;
/** A shorter run is not worth the line that stands for it. */
const SHORTEST_FOLD = 3;
const DOC_OPENING = /^\s*(?:(\/\*\*)|[rRuU]?("""|'''))/;

/**
 * A symbol's source in at most `room` characters of JSON. Long docs are folded, and so are the bodies of the members of
 * a class or module. A line such as `… lines 12-40` stands for whatever is left out.
 */
export function foldedSource(
  symbol: GraphSymbol,
  members: readonly GraphSymbol[],
  fileLines: readonly string[],
  room: number,
): FoldedSource {
  const [first, last] = [Math.max(1, symbol.startLine), Math.min(fileLines.length, symbol.endLine)];
  const folds = new Map(docFolds(fileLines, first, last, symbol.doc));
  const memberFolds = new Map(
    members
      .filter(({ line, endLine }) => endLine - line >= SHORTEST_FOLD)
      .map(({ line, endLine }) => [line + 1, endLine]),
  );
  const marker = (from: number, to: number): string => `… lines ${from}-${to}`;
  const shown: string[] = [];
  let isCut = false;
  let used = marker(last, last).length + 2;
  for (let line = first; line <= last; line++) {
    const foldEnd = memberFolds.get(line) ?? folds.get(line);
    const text = foldEnd === undefined ? fileLines[line - 1]! : marker(line, foldEnd);
    used += JSON.stringify(text).length;
    if (used > room) return { text: [...shown, marker(line, last)].join("\n"), isCut: true };
    shown.push(text);
    isCut ||= memberFolds.has(line);
    line = foldEnd ?? line;
  }
  return { text: shown.join("\n"), isCut };
}

/** The first and last line of each run to fold. Of Python's long strings, only the docstring is one. */
function* docFolds(
  lines: readonly string[],
  first: number,
  last: number,
  doc: string | undefined,
): Generator<[number, number]> {
  const summary = doc?.trim().split("\n", 1)[0];
  for (let line = first; line <= last; line++) {
    const [opening, comment, quotes] = DOC_OPENING.exec(lines[line - 1]!) ?? [];
    if (opening === undefined) continue;
    const closing = quotes ?? "*/";
    if (lines[line - 1]!.includes(closing, opening.length)) continue;
    if (!comment && !(summary && `${lines[line - 1]}${lines[line]}`.includes(summary))) continue;
    let end = line + 1;
    while (end < last && !lines[end - 1]!.includes(closing)) end++;
    if (end - line - DOC_LINES_KEPT >= SHORTEST_FOLD) yield [line + DOC_LINES_KEPT, end - 1];
    line = end;
  }
}
