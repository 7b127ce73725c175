/** What the rules of frameworks find in one file, and what the linker makes of all files together. Plain JSON. */
import type { Channel } from "./channels";
import type { FileResolution, GraphSymbol, StaticEdge } from "./graph";
import type { SymbolId } from "./ids";

export const ENTRY_KINDS = ["route", "page", "command", "task", "listener", "hook", "main"] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** The method of a route or a request where the source does not say. */
export const ANY_METHOD = "ANY";

/** In place of a method: a browser is sent to the URL. */
export const VISIT = "VISIT";

/** Stands in a text for a part that is not known. */
export const HOLE = "\0";

/** Stands in a text for the value of a key, which the linker fills in: a setting, or the path of a named route. */
export function placeholder(channel: "setting" | "route-name", key: string): string {
  return `\x01${channel} ${key}\x02`;
}
// eslint-disable-next-line no-control-regex -- No source text holds these, which is why they can mark a place in it.
export const PLACEHOLDER = /\x01(\S+) ([^\x02]*)\x02/g;

export interface WiringPlace {
  file: string;
  line: number;
  column: number;
  /** The symbol whose code it is. */
  from: string;
  /** The anonymous functions around it, innermost first, any of which may be a route's own code. */
  within?: number[];
}

export interface RouteRecord {
  kind: "route" | "page";
  framework: string;
  method: string;
  /** Below its scope. A parameter is `{name}`, or `{name*}` where it takes the rest. */
  path: string;
  scope?: string;
  /** Left out where the framework serves it itself. */
  handler?: string;
  /** The anonymous functions that are its own code. With no `handler`, the last of them handles it. */
  bodies?: number[];
  /** The variable whose value wraps that code, and which a test may call: `GET = withUser(() => …)`. */
  heldBy?: string;
  endLine?: number;
  /** What runs around the handler: symbol ids, and the access paths of outside code. */
  through: string[];
  /** The symbols that its middleware is made from: the schema in `validate(schema)`. */
  settings?: string[];
  name?: string;
  /** Nothing but being mounted shows that its scope is a router. */
  ifMounted?: true;
  ignoresCase?: true;
  at: WiringPlace;
}

export interface MountRecord {
  child: string;
  parent?: string;
  prefix: string;
  /** Stands before the names of the child's routes, separator included. */
  namespace?: string;
  through: string[];
  /** It counts only where nothing else mounts the child. */
  fallback?: true;
  at: WiringPlace;
}

/** Code that runs for every route of a scope. */
export interface GuardRecord {
  scope: string;
  through: string[];
  /** Only for the paths below this one. */
  prefix?: string;
  /** Only for what its own function adds to the scope later. */
  ordered?: true;
  at: WiringPlace;
}

export interface ProvisionRecord {
  channel: Channel;
  key: string;
  target?: string;
  /** What a placeholder for the key stands for. */
  value?: string;
  at: WiringPlace;
}

export interface UseRecord {
  channel: Channel;
  /** On `http`, a URL. */
  key: string;
  method?: string;
  kind: "calls" | "references";
  /** Only its looks say that it is one. */
  seeming?: true;
  /** Where the rule has looked the key up itself: its symbols, or false for one that is not there. */
  found?: string[] | false;
  at: WiringPlace;
}

export interface EntryPoint {
  /** A route's or a page's own symbol, and for the other kinds the handler. */
  id: SymbolId;
  kind: EntryKind;
  /** A route whose code is written in place handles itself. */
  handler: SymbolId;
  framework: string;
  file: string;
  line: number;
  method?: string;
  path?: string;
  /** What the framework knows it by. */
  name?: string;
  /** Of a route: its middleware and dependencies, as symbol ids or the access paths of outside code. */
  through?: string[];
}

export interface FileWiring {
  isTest: boolean;
  routes: RouteRecord[];
  mounts: MountRecord[];
  guards: GuardRecord[];
  provisions: ProvisionRecord[];
  uses: UseRecord[];
  entries: EntryPoint[];
  edges: StaticEdge[];
  /** The edges of the anonymous functions that are routes' own code. */
  bodies: [body: number, edges: StaticEdge[]][];
}

export interface WiredResolution extends FileResolution {
  /** Left out where no framework finds anything in the file. */
  wiring?: FileWiring;
}

/** What a rule links from the file's own symbols needs no linker, and is most of what rules find. */
export function withOwnEdgesSettled(path: string, resolution: WiredResolution): WiredResolution {
  const { wiring, edges } = resolution;
  if (!wiring) return resolution;
  const isOwn = ({ from }: StaticEdge): boolean => from === path || from.startsWith(`${path}::`);
  const own = wiring.edges.filter(isOwn);
  const keyOf = ({ kind, from, to, line, column }: StaticEdge): string => [kind, from, to, line, column].join("\0");
  const named = new Set(own.map(keyOf));
  // A framework's channel says more than that the function was handed over. A direct edge comes last, and so stands.
  const others = edges.filter((edge) => !edge.channel || !named.has(keyOf(edge)));
  return {
    ...resolution,
    edges: [...own, ...others],
    wiring: { ...wiring, edges: wiring.edges.filter((edge) => !isOwn(edge)) },
  };
}

/** A use of a key, and whether anything provides it. */
export interface KeyUse extends Omit<UseRecord, "kind" | "at" | "found">, Omit<WiringPlace, "within"> {
  isProvided: boolean;
  /** The symbols that it leads to. */
  targets: string[];
}

export interface Links {
  /** The routes and pages. */
  symbols: GraphSymbol[];
  edges: StaticEdge[];
  entries: EntryPoint[];
  uses: KeyUse[];
}
