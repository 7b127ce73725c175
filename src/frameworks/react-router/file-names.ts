/** How a file's name below `app/routes` says where it is served. Each package that lists such files has its own way. */
import type { Finder } from "../framework";
import { manifestAround } from "../support/file-routes";
import { colonPath } from "../support/javascript";

/** The segments of a file's path, which has no ending. Undefined for a file that only lies beside routes. */
export type Convention = (stem: string) => string[] | undefined;

const INDEX = "_index";
const NO_ROUTE = /\.(?:server|client|test|spec|stories|d)$|(?:^|\/)\./;
const OF_ITS_FOLDER = /\/(?:index|route|layout|page|_[^/]+)$|\.route$/;

/** A dot in brackets divides nothing. */
function segmentsIn(name: string): string[] {
  return name.match(/(?:\[[^\][]*\]|[^./])+/g) ?? [];
}

function withIndex(segments: string[]): string[] {
  return segments.at(-1) === "index" ? segments.with(-1, INDEX) : segments;
}

/** `notes.$id`, or `notes.$id/route`. */
const flat: Convention = (stem) => {
  const name = stem.replace(/\/(?:route|index)$/, "");
  return name.includes("/") ? undefined : segmentsIn(name);
};

/** Also `notes+/$id`, where a folder with a plus stands for a prefix, and `notes+/_layout` for the prefix itself. */
const hybrid: Convention = (stem) => {
  const name = stem.replaceAll("+/_.", "_.").replaceAll("+/", ".");
  if (name.includes("/") && !OF_ITS_FOLDER.test(name)) return undefined;
  const segments = withIndex(segmentsIn(name.replace(OF_ITS_FOLDER, "")));
  const last = segments.at(-1)!;
  return stem.includes("+/") && last.startsWith("_") && last !== INDEX ? segments.slice(0, -1) : segments;
};

/** `notes/$id`, with `notes/_layout` around it. What starts with a plus is no route. */
const nested: Convention = (stem) =>
  /(?:^|\/)\+/.test(stem) ? undefined : withIndex(segmentsIn(stem.replace(/[./]_layout$/, "")));

const BY_DEPENDENCY: [RegExp, Convention][] = [
  [/"react-router-auto-routes"\s*:/, nested],
  [/"remix-flat-routes"\s*:/, hybrid],
  [/"@remix-run\/dev"\s*:\s*"[~^]?1\./, nested],
  [/"(?:@react-router\/fs-routes|@remix-run\/dev)"\s*:/, flat],
];

export function conventionFor(file: string, find: Finder): Convention | undefined {
  const manifest = manifestAround(file, find)?.text ?? "";
  const convention = BY_DEPENDENCY.find(([dependency]) => dependency.test(manifest))?.[1];
  return convention && ((stem) => (NO_ROUTE.test(stem) ? undefined : convention(stem)));
}

export function isIndex(segments: readonly string[]): boolean {
  return segments.at(-1) === INDEX;
}

/** The names, each without its ending, that the layouts around a file may have, from the outermost. */
export function possibleLayoutsOf(stem: string): string[] {
  const prefixes = [...stem.matchAll(/\+?[./]/g)].map(({ index }) => stem.slice(0, index));
  return prefixes.flatMap((prefix) => ["", "/route", "/_layout", "._layout", "+/_layout"].map((end) => prefix + end));
}

/** The same for the index below a layout. */
export function possibleIndexesOf(stem: string): string[] {
  const prefix = stem.replace(/\+?[./](?:route|index|_layout)$/, "");
  return ["._index", "._index/route", ".index", "/index", "/_index", "+/index", "+/_index"].map((end) => prefix + end);
}

/** An underscore in front leaves a segment out, and one behind only leaves its layout. What is optional counts as given. */
export function pathOfSegments(segments: readonly string[]): string {
  const shown = segments.filter((segment) => !segment.startsWith("_"));
  const spelled = shown.map((segment) =>
    segment
      .replace(/_$/, "")
      .replace(/^\((.*)\)$/, "$1")
      .replace(/^\$$/, "*")
      .replace(/^\$/, ":")
      .replace(/\[([^\][]*)\]/g, "$1"),
  );
  return colonPath(spelled.join("/"));
}
