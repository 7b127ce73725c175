import { appendTo } from "../../model/collections";
import { type GraphSymbol, type StaticEdge, symbolId } from "../../model/graph";
import { hashText } from "../../model/hash";
import { type EntryPoint, type FileWiring, HOLE, PLACEHOLDER, type RouteRecord } from "../../model/wiring";
import type { Mounts } from "./mounts";

export interface PlacedRoute {
  /** Its symbol. Left out where the framework serves it itself. */
  target?: string;
  file: string;
  method: string;
  path: string;
  name?: string;
  isPage: boolean;
  ignoresCase?: boolean;
}

export interface PlacedRoutes {
  routes: PlacedRoute[];
  symbols: GraphSymbol[];
  entries: EntryPoint[];
  edges: StaticEdge[];
  /** The routes whose own code an anonymous function is, by its number and its file. */
  routesWithBody: Map<string, string[]>;
}

/** Makes a symbol of each route at each path where it is served, with edges to what it runs. */
export function placeRoutes(
  records: RouteRecord[],
  mounts: Mounts,
  wirings: ReadonlyMap<string, FileWiring>,
): PlacedRoutes {
  const placed: PlacedRoutes = { routes: [], symbols: [], entries: [], edges: [], routesWithBody: new Map() };
  const listed = new Set<string>();
  const sourceOf = ({ at, method }: RouteRecord): string => `${at.file} ${at.line} ${at.column} ${method}`;
  const placements = records.map((record) => mounts.placementsOf(record));
  const isSettled = ({ path }: { path: string }): boolean => !path.includes(HOLE);
  // A prefix that may be set at run time is listed with its default.
  const settled = new Set(records.filter((_, index) => placements[index]!.some(isSettled)).map(sourceOf));
  for (const [index, record] of records.entries()) {
    const { kind, framework, method, handler, bodies = [], at } = record;
    const { file, line, column } = at;
    for (const { path: joined, namespace, through } of placements[index]!) {
      if (joined.includes(HOLE) && settled.has(sourceOf(record))) continue;
      const path = `/${joined}`.replace(PLACEHOLDER, HOLE).replaceAll(HOLE, "{?}").replace(/\/+/g, "/");
      const shownPath = path.replaceAll("*}", "}");
      const title = `${method} ${shownPath}`;
      const id = handler === undefined && bodies.length === 0 ? undefined : symbolId(file, title);
      const name = record.name === undefined ? undefined : namespace + record.name;
      placed.routes.push({
        target: id,
        file,
        method,
        path,
        name,
        isPage: kind === "page",
        ignoresCase: record.ignoresCase,
      });
      if (id === undefined) continue;

      const edge = { kind: "calls", from: id, line, column, evidence: "exact" } as const;
      if (handler !== undefined) placed.edges.push({ ...edge, to: handler, channel: "http" });
      for (const to of through) if (to.includes("::")) placed.edges.push({ ...edge, to, channel: "middleware" });
      for (const to of record.settings ?? [])
        placed.edges.push({ ...edge, kind: "references", to, channel: "middleware" });
      for (const body of bodies) appendTo(placed.routesWithBody, `${body} ${file}`, id);
      for (const from of bodies.length === 0 ? [] : record.heldBy ? [at.from, record.heldBy] : [at.from])
        placed.edges.push({ ...edge, from, to: id, evidence: "possible", channel: "callback" });
      if (listed.has(id)) continue;
      listed.add(id);
      placed.entries.push({
        id,
        kind,
        handler: handler ?? id,
        framework,
        file,
        line,
        method,
        path: shownPath,
        name,
        through,
      });
      placed.symbols.push({
        id,
        name: title,
        qualifiedName: title,
        kind: "route",
        file,
        parent: file,
        line,
        column,
        startLine: line,
        endLine: Math.max(line, record.endLine ?? line),
        signature: title,
        isTest: false,
        hash: (hashText([title, handler, ...through].join("\n")) >>> 0).toString(16),
      });
    }
  }
  for (const [file, { bodies }] of wirings) {
    for (const [body, edges] of bodies) {
      const routes = placed.routesWithBody.get(`${body} ${file}`);
      for (const edge of edges) for (const from of routes ?? [edge.from]) placed.edges.push({ ...edge, from });
    }
  }
  return placed;
}
