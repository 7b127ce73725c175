/**
 * A test that ran a function, but never came to the place where two versions of it part, runs the same way through
 * both. This finds those places as lines of the version that was traced.
 */
import { diffArrays } from "diff";
import type { FunctionFlow, Lines, Step } from "../../languages/support/flow";

/** Past this many differing statements in one block, all of the block counts. */
const MAX_EDIT_LENGTH = 200;

/** Undefined where any call may differ. */
export function changedLines(
  traced: FunctionFlow,
  other: FunctionFlow,
  executable: ReadonlySet<number>,
): number[] | undefined {
  const isRebound = (name: string): boolean =>
    other.spelled.has(name) && traced.locals.has(name) !== other.locals.has(name);
  if (traced.frame !== other.frame || [...traced.spelled].some(isRebound)) return undefined;
  return inBlock(traced.steps, other.steps);

  /** Each of these gives undefined where no line tells who came there, and then all around it counts. */
  function linesOf(place: Lines | undefined): number[] | undefined {
    const lines: number[] = [];
    for (let line = place?.line ?? 1; line <= (place?.endLine ?? 0); line++) if (executable.has(line)) lines.push(line);
    return lines.length > 0 ? lines : undefined;
  }

  function inBlock(steps: Step[], others: Step[]): number[] | undefined {
    const hashesOf = (list: Step[]): string[] => list.map(({ hash }) => hash);
    const parts = diffArrays(hashesOf(steps), hashesOf(others), { maxEditLength: MAX_EDIT_LENGTH });
    if (!parts) return undefined;
    const found: (number[] | undefined)[] = [];
    let [at, otherAt] = [0, 0];
    let [gone, come]: [Step[], Step[]] = [[], []];
    for (const { added, removed, count } of [...parts, { added: false, removed: false, count: 0 }]) {
      if (removed) gone = steps.slice(at, at + count);
      else if (added) come = others.slice(otherAt, otherAt + count);
      else {
        if (gone.length === come.length) found.push(...gone.map((step, place) => inStep(step, come[place]!)));
        else if (gone.length > 0) found.push(...gone.map(linesOf));
        else found.push(linesOf(steps[at]) ?? linesOf(steps[at - 1]));
        [gone, come] = [[], []];
      }
      if (!added) at += count;
      if (!removed) otherAt += count;
    }
    return allOf(found);
  }

  function inStep(step: Step, other: Step): number[] | undefined {
    const shapeOf = ({ clauses }: Step): string => clauses.map(({ kind }) => kind).join();
    if (step.clauses.length === 0 || shapeOf(step) !== shapeOf(other)) return linesOf(step);
    const inClauses = step.clauses.map((clause, at) => {
      const { hash, steps } = other.clauses[at]!;
      return clause.hash === hash ? inBlock(clause.steps, steps) : linesOf(clause);
    });
    return allOf(inClauses) ?? linesOf(step);
  }
}

function allOf(lists: (number[] | undefined)[]): number[] | undefined {
  return lists.includes(undefined) ? undefined : (lists as number[][]).flat();
}
