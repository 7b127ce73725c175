import { parse } from "jsonc-parser";
import type { ProjectView } from "../../language";

export type Json = Record<string, unknown>;

/** The manifest's top-level object. Of a broken one, whatever can be read. */
export function readManifest(path: string, project: ProjectView): Json | undefined {
  return project.remember(`typescript manifest ${path}`, () => objectIn(project.manifestText(path)));
}

/** The same for a file that the index may not list: it has any name, or is generated or installed. */
export function readAnyJson(path: string, project: ProjectView): Json | undefined {
  return (
    readManifest(path, project) ??
    project.remember(`typescript unlisted ${path}`, () =>
      path.endsWith(".json") ? objectIn(project.unlisted.text(path)) : undefined,
    )
  );
}

function objectIn(text: string | undefined): Json | undefined {
  if (text === undefined) return undefined;
  try {
    return asObject(parse(text.replace(/^\uFEFF/, ""), [], { allowTrailingComma: true }));
  } catch {
    // The parser forgives everything but nesting that overflows the stack.
    return {};
  }
}

export function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

/** A string, or the strings of a list. */
export function asStrings(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}
