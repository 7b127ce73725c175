import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { CallweaveError } from "../../model/errors";

/** The arguments with which this Python starts debugpy's adapter: the Python Debugger extension's copy, or its own. */
export async function adapterArguments(python: string): Promise<string[]> {
  const extension = vscode.extensions.getExtension("ms-python.debugpy");
  const bundled = extension && join(extension.extensionPath, "bundled", "libs", "debugpy", "adapter");
  if (bundled && existsSync(bundled)) return [bundled];
  try {
    await promisify(execFile)(python, ["-c", "import debugpy"]);
    return ["-m", "debugpy.adapter"];
  } catch {
    const fix = `Install the Python Debugger extension, or run \`${python} -m pip install debugpy\`.`;
    throw new CallweaveError("ENVIRONMENT", `Debugging needs debugpy. ${fix}`);
  }
}
