import type { Progress } from "../model/progress";
import { describeProgress } from "../model/wording";
import { showStatusLine } from "./output";

const REDRAW_INTERVAL_MS = 100;

let drawnAt = 0;

/** An `onProgress` for any long work. It shows only on a terminal. */
export function showProgress(progress: Progress): void {
  if (performance.now() - drawnAt < REDRAW_INTERVAL_MS) return;
  drawnAt = performance.now();
  showStatusLine(`${describeProgress(progress)}…`);
}
