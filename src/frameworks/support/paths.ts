/** Turns each framework's way to write a path into the linker's: `{name}`, or `{name*}` for one that takes the rest. */
import { HOLE } from "../../model/wiring";
import type { Value } from "../framework";

export const HTTP_METHODS = ["get", "post", "put", "patch", "delete", "head", "options", "trace"];
/** For a pattern. */
export const VERBS = `{${HTTP_METHODS.join(",")}}`;

/** `<int:id>`, `<path:rest>`. */
export function fromAngles(path: string): string {
  return path.replace(/<(?:([^<>]*):)?(\w+)>/g, (_, kind: string | undefined, name: string) =>
    kind === "path" ? `{${name}*}` : `{${name}}`,
  );
}

/** `{id:int}`, `{rest:path}`, `{*rest}`, `{rest...}`. */
export function fromBraces(path: string): string {
  return path.replace(/\{(\**)(\w+)((?:[^{}]|\{[^{}]*\})*)\}/g, (_, stars: string, name: string, detail: string) =>
    stars || /^(?::path|\.\.\.|:\.[*+])$/.test(detail) ? `{${name}*}` : `{${name}}`,
  );
}

/** `:id`, `:id(\d+)`, `*rest`, `*`. */
export function fromColons(path: string): string {
  return path.replace(
    /:(\w+)(?:\([^)]*\)|\{[^}]*\})?([*+?]?)|\*(\w*)/g,
    (_, name?: string, mark?: string, rest?: string) =>
      name === undefined ? `{${rest || "rest"}*}` : mark === "*" || mark === "+" ? `{${name}*}` : `{${name}}`,
  );
}

/** For frameworks that put the slashes in themselves: `a/b/` is `/a/b`, and `/` is nothing. */
export function asSegments(path: string): string {
  return path
    .split("/")
    .map((part) => part && `/${part}`)
    .join("");
}

/** The text of an argument that may be left out. What is given and not known is a hole. */
export function textOr(value: Value, absent: string): string {
  return value.text ?? (value.exists ? HOLE : absent);
}

/** The strings of a list, or the one string that stands in its place. */
export function textsIn(value: Value): string[] {
  return value.items.flatMap(({ texts }) => texts);
}
