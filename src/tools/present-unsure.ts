import { describeUnsure, type Unsure } from "../model/unsure";
import type { Meta, ToolResult } from "./tool";

/** Enough for a reader of the warnings alone to start from. */
const PLACES_IN_WARNING = 3;

export function withUnsure<Data>(result: ToolResult<Data>, { places, total }: Unsure): ToolResult<Data> {
  if (total === 0) return result;
  const first = places.slice(0, PLACES_IN_WARNING).map(({ file, line }) => `${file}:${line}`);
  const warning = `${describeUnsure(total)}: ${first.join(", ")}${total > first.length ? ", …" : "."} See meta.unsure.`;
  return {
    ...result,
    warnings: [...(result.warnings ?? []), warning],
    meta: { ...result.meta, unsure: places, unsure_total: total },
  };
}

/** For a face that lists the places itself: those, and the other warnings. */
export function takeUnsure(meta: Meta): { unsure: Unsure; warnings: string[] } {
  const unsure = { places: meta.unsure ?? [], total: meta.unsure_total ?? 0 } as Unsure;
  return { unsure, warnings: meta.warnings.filter((each) => !each.startsWith(describeUnsure(unsure.total))) };
}
