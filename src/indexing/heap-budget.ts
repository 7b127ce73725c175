/**
 * Keeps an index within the heap. All that the resolver holds can be worked out again, so past a budget it is dropped.
 * V8 ends a process whose heap is full with no way to catch that, so where dropping does not help, this stops first.
 */
import { getHeapSpaceStatistics, getHeapStatistics } from "node:v8";
import { CallweaveError } from "../model/errors";
import { collectGarbage } from "../platform/v8-flags";

const MB = 2 ** 20;
/** Several times what a project of 200,000 lines needs, so that only very large ones pay for working things out twice. */
const BUDGET = 560 * MB;
/** V8's limit includes the young generation, which holds nothing for long. */
const MAX_YOUNG_GENERATION = 192 * MB;
/** One collection may move this much from the young generation into the old. */
const MAX_PROMOTION = 20 * MB;

const room = oldGenerationSize();
/** Where it gives memory back at the latest. With most of that still in use afterwards, it would do little else. */
const ceiling = Math.min(room * 0.8, room - MAX_PROMOTION);
const FULL = 0.8;
/** With fewer units of work between two droppings, most of the time goes on working the same things out again. */
const MIN_UNITS_BETWEEN = 500;
let threshold = Math.min(BUDGET, ceiling);
let headroom = BUDGET / 2;
let unitsSinceDropping = MIN_UNITS_BETWEEN;

function oldGenerationSize(): number {
  const options = [process.env.NODE_OPTIONS, ...process.execArgv].join(" ");
  const asked = [...options.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1];
  const limit = getHeapStatistics().heap_size_limit;
  return asked ? Number(asked) * MB : limit - Math.min(MAX_YOUNG_GENERATION, limit / 2);
}

function oldGenerationInUse(): number {
  const old = getHeapSpaceStatistics().filter(({ space_name: name }) => !name.startsWith("new_"));
  return old.reduce((sum, space) => sum + space.space_used_size, 0);
}

/** Call before work that needs much memory outside the heap, as saving a large graph does. */
export function makeRoom(giveBack: () => void): void {
  if (oldGenerationInUse() < BUDGET * FULL) return;
  giveBack();
  collectGarbage();
}

/** Call between units of work. It runs `giveBack` when the heap is past its budget. */
export function keepWithinHeap(giveBack?: () => void): void {
  unitsSinceDropping++;
  if (oldGenerationInUse() < threshold) return;
  giveBack?.();
  collectGarbage();
  const kept = oldGenerationInUse();
  if (unitsSinceDropping < MIN_UNITS_BETWEEN) headroom = Math.max(headroom, threshold - kept) * 1.5;
  unitsSinceDropping = 0;
  threshold = Math.min(Math.max(BUDGET, kept + headroom), ceiling);
  if (kept < ceiling * FULL) return;
  const advised = 2 ** Math.ceil(Math.log2((room / MB) * 2));
  throw new CallweaveError(
    "ENVIRONMENT",
    `The graph does not fit in Node's heap of ${Math.round(room / MB)} MB. Leave generated or vendored code out with ` +
      `project.exclude in .callweave.toml, or set NODE_OPTIONS=--max-old-space-size=${advised}.`,
  );
}
