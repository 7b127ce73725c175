/** For frameworks whose routes are files. */
import { posix } from "node:path";
import type { Finder, Value, Wire } from "../framework";
import { HTTP_METHODS } from "./paths";

/** That of the nearest package. Its folder is empty, or ends in a slash. */
export function manifestAround(file: string, find: Finder): { folder: string; text: string } | undefined {
  return find
    .manifestsNamed("package.json")
    .map(([path, text]) => ({ folder: path.slice(0, -"package.json".length), text }))
    .filter(({ folder }) => file.startsWith(folder))
    .sort((a, b) => b.folder.length - a.folder.length)[0];
}

/** The file's path within the nearest package, if that depends on the framework. */
export function pathInPackageOf(framework: string, file: string, find: Finder): string | undefined {
  const nearest = manifestAround(file, find);
  return nearest?.text.includes(`"${framework}":`) ? file.slice(nearest.folder.length) : undefined;
}

/** The components of the files with these names in the module's folder and those above it, outermost first. */
export function layoutsAround({ file }: Value, fileNames: readonly string[], find: Finder): Value[] {
  return fileNames
    .flatMap((name) => find.modulesNamed(name))
    .filter((layout) => file.startsWith(`${posix.dirname(layout.file)}/`))
    .sort((a, b) => a.file.length - b.file.length)
    .flatMap((layout) => layout.get("default").unwrapped);
}

/** `[id]`, `[[id]]`, `[id=number]` and `[...rest]` are parameters, and a `(group)` is no part of the URL. */
export function pathOfSteps(steps: readonly string[]): string {
  return steps
    .filter((step) => !/^\(.*\)$/.test(step))
    .map(
      (step) =>
        `/${step.replace(/\[{1,2}(\.\.\.)?([\w-]*)(?:=\w+)?\]{1,2}/g, (_, rest?: string, name?: string) => `{${name || "rest"}${rest ? "*" : ""}}`)}`,
    )
    .join("");
}

/** What a library makes of the project's options is handled by the file as a whole. */
export function handlerIn(module: Value, given: Value): { handler: Value; at: Value } {
  const { unwrapped } = given;
  const named = unwrapped.find(({ id }) => id) ?? module;
  // Given as it is written, it brings its wrappers along.
  return { handler: named === unwrapped[0] ? given : named, at: named.file === module.file ? named : module };
}

/** A route for each export that is named after a method, and one for the export that takes `any` other. */
export function addExportedMethods(module: Value, path: string, any: string, scope: string, wire: Wire): void {
  for (const name of [...HTTP_METHODS.map((each) => each.toUpperCase()), any]) {
    const given = module.get(name);
    if (given.exists) wire.route({ methods: name === any ? [] : [name], path, scope, ...handlerIn(module, given) });
  }
}
