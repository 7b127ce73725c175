import * as vscode from "vscode";
import { CallweaveError, messageOf } from "../model/errors";

export const log = vscode.window.createOutputChannel("Callweave", { log: true });

export function isCancellation(error: unknown): boolean {
  return error instanceof CallweaveError && error.code === "CANCELLED";
}

/** For work that the user did not ask for, where a notification would only interrupt. */
export function logFailure(error: unknown): void {
  if (!isCancellation(error)) log.error(messageOf(error));
}

/** A notification turns `[text](command:x)` into a link, and messages quote names from the repository. */
export function plain(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

/** Labels and the status bar draw `$(name)` as an icon. */
export function withoutIcons(label: string): string {
  return label.replaceAll("$(", "\\$(");
}

/** Shows a message without waiting for it to be dismissed, and runs the action whose button is pressed. */
export function tell(
  level: "Information" | "Warning" | "Error",
  message: string,
  actions: Record<string, () => unknown> = {},
): void {
  log[({ Information: "info", Warning: "warn", Error: "error" } as const)[level]](message);
  vscode.window[`show${level}Message`](plain(message), ...Object.keys(actions))
    .then((choice) => choice && actions[choice]!())
    .then(undefined, showFailure);
}

export function showFailure(error: unknown): void {
  if (isCancellation(error)) return;
  const isExplained = error instanceof CallweaveError && error.code !== "INTERNAL";
  tell("Error", messageOf(error), isExplained ? {} : { "Show Log": () => log.show() });
}

/** Registers `callweave.NAME`. Its failures reach the user as plain messages. */
export function registerCommand<Arguments extends unknown[]>(
  name: string,
  run: (...args: Arguments) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(`callweave.${name}`, async (...args: Arguments) => {
    try {
      return await run(...args);
    } catch (error) {
      return showFailure(error);
    }
  });
}
