import { getOrCreate } from "../../model/collections";
import { ANY_METHOD, HOLE } from "../../model/wiring";

export interface Served {
  method: string;
  /** From `/`, with parameters as `{name}` or `{name*}`. */
  path: string;
  ignoresCase?: boolean;
}

interface Node<T> {
  literals: Map<string, Node<T>>;
  /** By the segment with its parameters' names taken out. */
  patterns: Map<string, Node<T>>;
  ending: T[];
}

interface Match<T> {
  route: T;
  /** A digit for each segment, higher where the route is more specific, so that the best match sorts last. */
  rank: string;
}

const PARAMETER = /\{[^{}]*\}/g;
const [ONE, REST] = ["{}", "{*}"];
const ORIGIN = /^(?:[a-z\0]+:)?\/\/([^/]*)/i;
/** A host with a public name is somebody else's. */
const OWN_HOST = /^(?:[^.]*|127\.0\.0\.1|0\.0\.0\.0|.*\.(?:localhost|local|test))(?::[^:]*)?$/;
/** How many segments an unknown base URL may hold: `/api/v1`. */
const MAX_BASE_SEGMENTS = 3;

/** Finds the routes that serve a URL, which may have holes. */
export class UrlIndex<T extends Served> {
  private readonly root = emptyNode<T>();

  constructor(routes: readonly T[]) {
    for (const route of routes) {
      let node = this.root;
      for (const segment of segmentsOf(route.ignoresCase ? route.path.toLowerCase() : route.path)) {
        const shape = segment.includes("*}") ? REST : segment.replace(PARAMETER, ONE);
        node = getOrCreate(shape.includes("{") ? node.patterns : node.literals, shape, emptyNode<T>);
      }
      node.ending.push(route);
    }
  }

  /**
   * Undefined for a URL that leads elsewhere, or of which too little is known to tell.
   * @param mayBeProxied a proxy or a context path may take off its first segment
   */
  find(
    method: string,
    url: string,
    accepts: (route: T) => boolean,
    mayBeProxied = false,
  ): { routes: T[]; isSure: boolean } | undefined {
    const host = ORIGIN.exec(url)?.[1];
    if (host !== undefined && !OWN_HOST.test(host)) return undefined;
    const written = url.replace(ORIGIN, "").replace(/[?#][^]*/, "");
    const hasUnknownBase = written.startsWith(HOLE) || (host === undefined && !written.startsWith("/"));
    // A hole that ends a word is nearly always a query.
    const path = written.replace(/^\0+/, "").replace(/(?<=[^/\0._-])\0+$/, "");
    const segments = segmentsOf(path);
    if (segments.every((segment) => segment.includes(HOLE)) && (hasUnknownBase || segments.length > 0))
      return undefined;

    let starts = [this.root];
    for (let skipped = 0; skipped <= (hasUnknownBase ? MAX_BASE_SEGMENTS : 0); skipped++) {
      const found = starts
        .flatMap((start) => [
          ...matchesBelow(start, segments).filter(({ route }) => !route.ignoresCase),
          ...matchesBelow(start, segmentsOf(path.toLowerCase())).filter(({ route }) => route.ignoresCase),
        ])
        .filter(({ route, rank }) => accepts(route) && serves(route, method) && isTelling(rank, hasUnknownBase))
        .map(({ route, rank }) => ({ route, rank: rank + Number(route.path.endsWith("/") === path.endsWith("/")) }));
      const best = found.reduce((highest, { rank }) => (rank > highest ? rank : highest), "");
      const routes = found.filter(({ rank }) => rank === best).map(({ route }) => route);
      if (routes.length > 0) return { routes, isSure: !hasUnknownBase };
      starts = starts.flatMap(({ literals }) => [...literals.values()]);
    }
    const isServed = this.root.literals.has(segments[0] ?? "");
    const rest = mayBeProxied && !isServed ? this.find(method, path.replace(/^\/*[^/]*/, ""), accepts) : undefined;
    const routes = rest?.routes.filter((route) => /^\/[^/{]/.test(route.path));
    return { routes: routes ?? [], isSure: false };
  }
}

function emptyNode<T>(): Node<T> {
  return { literals: new Map(), patterns: new Map(), ending: [] };
}

function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

function serves({ method }: Served, asked: string): boolean {
  return method === asked || method === ANY_METHOD || asked === ANY_METHOD || (asked === "HEAD" && method === "GET");
}

const enum Rank {
  Rest = "1",
  Parameter = "2",
  Partly = "3",
  Literal = "4",
}

/** A route that takes everything matches every mistake too, and says nothing of a URL whose start is not known. */
function isTelling(rank: string, hasUnknownBase: boolean): boolean {
  return hasUnknownBase ? rank.includes(Rank.Literal) : !rank.startsWith(Rank.Rest);
}

function matchesBelow<T>(start: Node<T>, segments: readonly string[]): Match<T>[] {
  const found: Match<T>[] = [];
  /** Where each part that takes the rest has ended. The first way there has the best rank, and there may be millions. */
  const earliestEnd = new Map<Node<T>, number>();
  const visit = (node: Node<T>, at: number, rank: string): void => {
    const segment = segments[at];
    if (segment === undefined) return node.ending.forEach((route) => found.push({ route, rank }));
    const literal = node.literals.get(segment);
    if (literal) visit(literal, at + 1, rank + Rank.Literal);
    for (const [shape, next] of node.patterns) {
      if (shape === REST) {
        const tried = earliestEnd.get(next) ?? segments.length + 1;
        earliestEnd.set(next, Math.min(tried, at + 1));
        for (let end = at + 1; end < tried; end++) visit(next, end, rank + Rank.Rest.repeat(end - at));
      } else if (fits(shape, segment)) visit(next, at + 1, rank + (shape === ONE ? Rank.Parameter : Rank.Partly));
    }
  };
  visit(start, 0, "");
  return found;
}

/** Whether the segment has the shape's fixed parts, in order. */
function fits(shape: string, segment: string): boolean {
  const fixed = shape.split(ONE);
  let at = 0;
  for (const part of fixed) {
    at = segment.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return segment.startsWith(fixed[0]!) && segment.endsWith(fixed.at(-1)!);
}
