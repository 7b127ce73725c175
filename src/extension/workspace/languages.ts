import type * as vscode from "vscode";
import { buildInfo } from "../../platform/assets";
import { CELL_SCHEME } from "./notebooks";

/**
 * Files are told by their endings, as the indexer tells them: the editor knows some languages only once another
 * extension is installed. The manifest's menus read these as `callweave.extensions`.
 */
export const SOURCE_EXTENSIONS = buildInfo().extensions.flatMap((extension) => [extension, extension.toUpperCase()]);

/** A menu cannot ask where a file lies, so it is shown for any with the usual ending of a template. */
export const CLAIMED_EXTENSIONS = buildInfo().claimed.flatMap((glob) => /\.\w+$/.exec(glob)?.[0] ?? []);

export function filesEndingIn(extensions: string[]): vscode.DocumentFilter {
  return { scheme: "file", pattern: `**/*.{${extensions.map((extension) => extension.slice(1)).join(",")}}` };
}

/** Templates that only their place tells from other text, and the cells of notebooks. */
const OTHER_SOURCES: vscode.DocumentFilter[] = [
  ...buildInfo().claimed.map((pattern) => ({ scheme: "file", pattern })),
  ...buildInfo().notebooks.map((ending) => ({ scheme: CELL_SCHEME, pattern: `**/*${ending}` })),
];

export const SOURCE_FILES = [filesEndingIn(SOURCE_EXTENSIONS), ...OTHER_SOURCES];
