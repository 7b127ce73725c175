/** An import binds the name that the package gives itself, which only that package's files know. */
import { moduleNamed, type Walk } from "../support/walk/walk";

/** Ends a specifier, and the name of the package whose one member is another package under its own name. */
export const ITS_NAME = " name";
/** The specifier of the importer's own package. */
export const OWN_PACKAGE = ".";

export function declarePackageName({ builder }: Walk, name: string): void {
  const holder = builder.declare({ kind: "namespace", name: "", package: builder.at(0).package! + ITS_NAME }, 0);
  builder.declare({ kind: "variable", name, values: [moduleNamed(OWN_PACKAGE)] }, holder);
}

/** Every import must be used, so one whose usual name the file never writes has another. */
export function bindPackage(walk: Walk, specifier: string, usualName: string, source: string): void {
  const isUsed = /^\w+$/.test(usualName) && new RegExp(`(?<![\\w/"-])${usualName}\\.`).test(source);
  if (!isUsed) walk.open(moduleNamed(specifier + ITS_NAME));
  walk.importAs(usualName, moduleNamed(specifier));
}
