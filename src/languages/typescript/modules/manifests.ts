import { posix } from "node:path";
import { parse } from "jsonc-parser";
import type { ProjectView } from "../../language";

export type Json = Record<string, unknown>;

/** The manifest's top-level object. Of a broken one, whatever can be read. */
export function readManifest(path: string, project: ProjectView): Json | undefined {
  return project.remember(`typescript manifest ${path}`, () => {
    const text = project.manifestText(path);
    if (text === undefined) return undefined;
    try {
      return asObject(parse(text.replace(/^\uFEFF/, ""), [], { allowTrailingComma: true }));
    } catch {
      // The parser forgives everything but nesting that overflows the stack.
      return {};
    }
  });
}

export function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

/** A string, or the strings of a list. */
export function asStrings(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

/** Joins paths within the project, whose root is "". */
export function join(...parts: string[]): string {
  const path = posix.join(".", ...parts.map((part) => part.replaceAll("\\", "/"))).replace(/\/$/, "");
  return path === "." ? "" : path;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folder !== "") folders.push((folder = folderOf(folder)));
  return folders;
}
