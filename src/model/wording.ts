import type { Progress } from "./progress";

/** A number with thousands separators. `toLocaleString` would load ICU's data, which slows every start. */
export function formatNumber(value: number): string {
  return String(value).replace(/^-?\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** "1 file", "1,200 files". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

export function shortened(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function describeProgress({ phase, done, total }: Progress): string {
  if (done === undefined) return phase;
  return `${phase} ${formatNumber(done)}${total === undefined ? "" : ` of ${formatNumber(total)}`}`;
}
