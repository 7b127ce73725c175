import { counted, formatNumber } from "./wording";

/** A place that may belong in an answer and could not be judged. */
export interface UnsurePlace {
  file: string;
  line: number;
  why: string;
}

export interface Unsure {
  /** The likeliest first. */
  places: UnsurePlace[];
  /** Of all that there are, listed or not. */
  total: number;
}

export const MOST_UNSURE_PLACES = 10;
export const NOTHING_UNSURE: Unsure = { places: [], total: 0 };

/** Each as `file:line: why`, and then how many more there are. */
export function unsureLines({ places, total }: Unsure): string[] {
  const rest = total > places.length ? [`and ${formatNumber(total - places.length)} more`] : [];
  return [...places.map(({ file, line, why }) => `${file}:${line}: ${why}`), ...rest];
}

export function describeUnsure(total: number): string {
  return `${counted(total, "place")} may also belong here and could not be judged`;
}
