import type * as vscode from "vscode";
import { buildInfo } from "../../platform/assets";

/**
 * Files are told by their endings, as the indexer tells them: the editor knows some languages only once another
 * extension is installed. The manifest's menus read these as `callweave.extensions`.
 */
export const SOURCE_EXTENSIONS = buildInfo().extensions.flatMap((extension) => [extension, extension.toUpperCase()]);

export function filesEndingIn(extensions: string[]): vscode.DocumentFilter {
  return { scheme: "file", pattern: `**/*.{${extensions.map((extension) => extension.slice(1)).join(",")}}` };
}

export const SOURCE_FILES = filesEndingIn(SOURCE_EXTENSIONS);
