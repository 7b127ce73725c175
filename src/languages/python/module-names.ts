/** How a Python file is named where it is not imported: in settings, in `include("shop.urls")`, on a command line. */

export function isPackageFile(path: string): boolean {
  return /(^|\/)__init__\.py$/.test(path);
}

/** From the root, so the name under which it is imported is some end of this. */
export function dottedName(path: string): string {
  return path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".");
}

/** Whether the file is written to be imported, and not to be started. */
export function isLibraryModule(path: string, text: string, hasFile: (path: string) => boolean): boolean {
  const isInPackage = hasFile(path.replace(/[^/]+$/, "__init__.py"));
  return isInPackage && !isPackageFile(path) && !`${path} ${text}`.includes("__main__");
}
