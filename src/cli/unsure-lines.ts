import { describeUnsure, type Unsure, unsureLines } from "../model/unsure";
import { notice, oneLine, warn } from "./output";

/** Each place starts with `file:line`, which terminals and editors open. */
export function warnOfUnsure(unsure: Unsure): void {
  if (unsure.total === 0) return;
  warn(`${describeUnsure(unsure.total)}:`);
  for (const line of unsureLines(unsure)) notice(`  ${oneLine(line)}`);
}
