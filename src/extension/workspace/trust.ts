import * as vscode from "vscode";
import { CallweaveError } from "../../model/errors";

export function requireTrust(why = "Tracing runs this folder's code"): void {
  if (vscode.workspace.isTrusted) return;
  const fix = 'Run "Workspaces: Manage Workspace Trust" to allow it.';
  throw new CallweaveError("PERMISSION_DENIED", `${why}, and the folder is not trusted. ${fix}`);
}
