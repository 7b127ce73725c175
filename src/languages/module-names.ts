/** How a file is named as a module, in whatever language. */

/** The path without its ending. A file that stands for its folder goes by the folder's. */
export function modulePath(file: string): string {
  return file.replace(/(\/(__init__|index))?\.\w+$/, "");
}

/** The last part of that. */
export function moduleName(file: string): string {
  return modulePath(file).split("/").at(-1)!;
}
