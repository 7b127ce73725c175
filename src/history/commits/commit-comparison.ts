import { groupBy } from "../../model/collections";
import type { Outline, Span } from "./outline";
import type { SymbolChange } from "./records";

/** The share of their text that a symbol that went and one that came must have in common, in whole lines, to be one. */
const MIN_SIMILARITY = 0.5;
/** Less is enough when the name stayed, and only its class or file changed. */
const MIN_SIMILARITY_OF_NAMESAKES = 0.25;
/** Past this many pairs in one commit, only namesakes are compared. */
const MAX_PAIRS = 100_000;
/** A name that this many went by, such as `__init__`, is too common to look for. */
const MAX_GROUP_SIZE = 2000;

interface Definition {
  file: number;
  span: Span;
  lines: string[];
}

/** A definition, prepared for comparing with those of other names. */
interface Candidate extends Definition {
  ownName: string;
  tally: Map<string, number>;
  /** In characters, so that a shared `return None` weighs little. */
  size: number;
}

/** Finds the symbols that one commit changed, from each of its files as it was before and after. */
export class CommitComparison {
  private readonly changes: SymbolChange[] = [];
  private readonly gone: Definition[] = [];
  private readonly come: Definition[] = [];

  addFile(file: number, before: Outline | undefined, after: Outline | undefined): void {
    this.changes.push({ type: "modified", file, name: "", ...countLines(linesOfFile(before), linesOfFile(after)) });
    const old = definitionsIn(file, before);
    for (const [name, now] of definitionsIn(file, after)) {
      const was = old.get(name);
      old.delete(name);
      if (!was) this.come.push(now);
      else if (was.lines.length !== now.lines.length || was.lines.some((line, index) => line !== now.lines[index])) {
        this.changes.push({ type: "modified", file, name, ...countLines(was.lines, now.lines) });
      }
    }
    for (const definition of old.values()) this.gone.push(definition);
  }

  finish(): SymbolChange[] {
    const origins = pairRenamed(this.gone, this.come);
    for (const { file, span, lines } of this.come) {
      const was = origins.get(span);
      const from = was && { file: was.file, name: was.span.name };
      this.changes.push({
        type: was ? "renamed" : "added",
        file,
        name: span.name,
        from,
        ...countLines(was?.lines ?? [], lines),
      });
    }
    const renamed = new Set([...origins.values()].map(({ span }) => span));
    for (const { file, span, lines } of this.gone) {
      if (!renamed.has(span))
        this.changes.push({ type: "deleted", file, name: span.name, added: 0, removed: lines.length });
    }
    return this.changes;
  }
}

function linesOfFile(outline: Outline | undefined): string[] {
  const lines = outline?.lines ?? [];
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

function definitionsIn(file: number, outline: Outline | undefined): Map<string, Definition> {
  const definitionOf = (span: Span): Definition => ({
    file,
    span: { ...span },
    lines: outline!.lines.slice(span.startLine - 1, span.endLine),
  });
  return new Map(outline?.spans.map((span) => [span.name, definitionOf(span)]));
}

function tallyOf(lines: string[]): Map<string, number> {
  const tally = new Map<string, number>();
  for (const line of lines) tally.set(line, (tally.get(line) ?? 0) + 1);
  return tally;
}

function countShared(a: Map<string, number>, b: Map<string, number>, weigh = (_line: string): number => 1): number {
  if (a.size > b.size) return countShared(b, a, weigh);
  let shared = 0;
  for (const [line, count] of a) shared += weigh(line) * Math.min(count, b.get(line) ?? 0);
  return shared;
}

/** A line that only changed places counts as neither added nor removed. */
function countLines(before: string[], after: string[]): { added: number; removed: number } {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middleOf = (lines: string[]): Map<string, number> => tallyOf(lines.slice(head, lines.length - tail));
  const shared = head + tail + countShared(middleOf(before), middleOf(after));
  return { added: after.length - shared, removed: before.length - shared };
}

function candidateOf(definition: Definition): Candidate {
  const ownName = definition.span.name
    .replace(/(?<=[^.])#[^.]*$/, "")
    .split(".")
    .at(-1)!;
  // Without its own name, the first line of a renamed definition still matches. Brackets alone say nothing.
  const lines = definition.lines.filter((line) => /\p{L}/u.test(line)).map((line) => line.trim());
  const header = lines.findIndex((line) => line.includes(ownName));
  if (header >= 0) lines[header] = lines[header]!.replace(ownName, "");
  return { ...definition, ownName, tally: tallyOf(lines), size: lines.join("").length };
}

/** For each definition that came, the one that went and is most like it. */
function pairRenamed(gone: Definition[], come: Definition[]): Map<Span, Definition> {
  const origins = new Map<Span, Definition>();
  if (gone.length === 0 || come.length === 0) return origins;
  const groupOf = ({ span, ownName }: Candidate): string =>
    (span.kind === "method" ? "function" : span.kind) + (gone.length * come.length > MAX_PAIRS ? ` ${ownName}` : "");
  const groups = groupBy(gone.map(candidateOf), groupOf);
  const pairs: { was: Candidate; now: Candidate; rank: number }[] = [];
  for (const now of come.map(candidateOf)) {
    const group = groups.get(groupOf(now)) ?? [];
    for (const was of group.length > MAX_GROUP_SIZE ? [] : group) {
      const shared = countShared(was.tally, now.tally);
      if (shared === 0) continue;
      const similarity = (2 * countShared(was.tally, now.tally, (line) => line.length)) / (was.size + now.size);
      const sameFile = was.file === now.file;
      const sameName = was.ownName === now.ownName;
      // One shared line is chance, as between any two `def …(self):`, unless it is all there is.
      const isEnough = sameName
        ? similarity >= MIN_SIMILARITY_OF_NAMESAKES &&
          (shared > 1 || was.span.name === now.span.name || similarity === 1)
        : similarity >= MIN_SIMILARITY && (shared > 1 || (sameFile && similarity === 1));
      const closeness = Number(sameName) + Number(was.span.name === now.span.name) + Number(sameFile) / 10;
      if (isEnough) pairs.push({ was, now, rank: similarity + closeness });
    }
  }
  const taken = new Set<Span>();
  for (const { was, now } of pairs.sort((a, b) => b.rank - a.rank)) {
    if (taken.has(was.span) || origins.has(now.span)) continue;
    taken.add(was.span);
    origins.set(now.span, was);
  }
  return origins;
}
