import * as vscode from "vscode";
import type { Progress, TaskOptions } from "../../model/progress";
import { describeProgress } from "../../model/wording";
import { plain } from "../log";

/** Most updates end sooner, and a notification that flashes by is only noise. */
const QUIET_TIME_MS = 1000;

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  else token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

/** Runs the work. If it takes a while, a notification shows its progress and offers to cancel it. */
export async function withLateProgress<T>(title: string, work: (options: TaskOptions) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let show: ((progress: Progress) => void) | undefined;
  const working = work({ signal: controller.signal, onProgress: (progress) => show?.(progress) });
  const timer = setTimeout(() => {
    const options = { title: plain(title), location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (bar, token) => {
      token.onCancellationRequested(() => controller.abort());
      show = (progress) => bar.report({ message: describeProgress(progress) });
      return Promise.allSettled([working]);
    });
  }, QUIET_TIME_MS);
  try {
    return await working;
  } finally {
    clearTimeout(timer);
  }
}
