/**
 * A test of Python is named as pytest names it, `file::Class::function[parameters]`, and one of JavaScript by its titles,
 * `file::group::title`, in which a bracket means nothing. Nothing else takes such an id apart or puts one together.
 */
import type { GraphSymbol } from "../model/graph";
import type { TestId } from "../model/ids";

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/i;

interface NodeId {
  file: string;
  /** The classes and the function. Empty for a file's own id. */
  names: string[];
  /** With their brackets, or empty. They may hold anything, `::` included. */
  parameters: string;
}

function parse(id: string): NodeId {
  const separator = id.indexOf("::");
  if (separator < 0) return { file: id, names: [], parameters: "" };
  const bracket = SCRIPT.test(id.slice(0, separator)) ? -1 : id.indexOf("[", separator);
  const end = bracket < 0 ? id.length : bracket;
  return { file: id.slice(0, separator), names: id.slice(separator + 2, end).split("::"), parameters: id.slice(end) };
}

export function nodeIdOf({ file, qualifiedName }: Pick<GraphSymbol, "file" | "qualifiedName">): TestId {
  return [file, ...qualifiedName.split(".").map((name) => name.split("#")[0])].join("::");
}

/** A title as a step of a test's id: on one line, and without the `::` that stands between steps. */
export function stepOf(title: string): string {
  const oneLine = title.replace(/\p{Cc}/gu, (character) => JSON.stringify(character).slice(1, -1));
  return oneLine.replace(/:(?=:|$)/g, ": ") || "(untitled)";
}

export function parametersOf(id: string): string {
  return parse(id).parameters;
}

/** The id without its parameters. */
export function functionOf(id: TestId): TestId {
  return id.slice(0, id.length - parametersOf(id).length);
}

/** The ids of a test's file, classes and function, and of the test itself. */
export function lineageOf(id: string): string[] {
  const { file, names, parameters } = parse(id);
  const containers = names.map((_, at) => [file, ...names.slice(0, at + 1)].join("::"));
  return [file, ...containers, ...(parameters ? [id] : [])];
}

/** The file and each class on the way to a test, with the name that the next step has in it. */
export function stepsTo(id: string): { collector: string; name: string }[] {
  const { file, names, parameters } = parse(id);
  return names.map((name, at) => ({
    collector: [file, ...names.slice(0, at)].join("::"),
    name: at === names.length - 1 ? name + parameters : name,
  }));
}

/** Under `--dist loadgroup`, xdist adds `@group` to the ids of one run. */
export function withoutGroup(id: string): string {
  const { file, names, parameters } = parse(id);
  if (!file.endsWith(".py") || names.length === 0) return id;
  const start = id.indexOf("@", parameters ? id.lastIndexOf("]") : file.length);
  return start < 0 ? id : id.slice(0, start);
}
