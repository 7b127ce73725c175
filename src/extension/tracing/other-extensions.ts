import * as vscode from "vscode";
import type { RunnerName } from "../../runners/runner-names";

/** Each shows its runner's tests in the Testing view. */
const EXTENSIONS: [RunnerName, string][] = [
  ["vitest", "vitest.explorer"],
  ["jest", "Orta.vscode-jest"],
  ["mocha", "coderline.mocha-vscode"],
  ["mocha", "hbenl.vscode-mocha-test-adapter"],
  ["node", "connor4312.nodejs-testing"],
];

/** The runners whose tests are in the view already, and would be listed and run twice. */
export function runnersShownByOthers(folder: vscode.WorkspaceFolder): RunnerName[] {
  if (vscode.workspace.getConfiguration("callweave", folder).get("testing.showAllTests")) return [];
  return EXTENSIONS.flatMap(([runner, id]) => (vscode.extensions.getExtension(id) ? runner : []));
}
