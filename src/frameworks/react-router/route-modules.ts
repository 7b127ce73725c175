/** The framework mode, and Remix before it: a route is a module, which `routes.ts` lists or whose name is its path. */
import { posix } from "node:path";
import type { Call, Value, Wire } from "../framework";
import { handlerIn, manifestAround } from "../support/file-routes";
import { colonPath } from "../support/javascript";
import { textOr } from "../support/paths";
import { conventionFor, isIndex, pathOfSegments, possibleIndexesOf, possibleLayoutsOf } from "./file-names";

const CONFIG = "@react-router/dev/routes";
const ROUTE_FILE = /^((?:.*\/)?app)\/routes\/(.+)\.[jt]sx?$/;
const ROOT_FILE = /(?:^|\/)app\/(?:root|entry\.(?:server|client))\.[jt]sx?$/;
const LOADING = ["loader", "clientLoader"];
const HOOKS = [
  ...["meta", "links", "headers", "shouldRevalidate", "ErrorBoundary", "CatchBoundary", "HydrateFallback"],
  ...["clientAction", "handleError", "handleDataRequest"],
];
const WRITING_METHODS = ["POST", "PUT", "PATCH", "DELETE"];
const MAX_NESTING = 12;

export function addRouteModules(module: Value, wire: Wire): void {
  const { file } = module;
  if (/(?:^|\/)routes\.[jt]s$/.test(file)) addListed(module.get("default"), "", [wire.module("./root")], wire);
  else if (ROUTE_FILE.test(file)) addNamed(module, wire);
  else if (ROOT_FILE.test(file) && /"@(?:react-router|remix-run)\/dev"/.test(manifestAround(file, wire)?.text ?? "")) {
    addHooks(module, [...HOOKS, "action", "Layout"], wire);
    if (module.name !== "root") wire.entry("hook", module.get("default"), module.name);
  }
}

/** `route("path", "./file", [children])`, `index`, `layout` and `prefix`. */
function addListed(routes: Value, above: string, layouts: Value[], wire: Wire, depth = 0): void {
  for (const item of depth < MAX_NESTING ? routes.items : []) {
    // What is spread is known as an item of the call that made it.
    for (const call of [...item.madeBy(`${CONFIG}.*`), ...item.owner.madeBy(`${CONFIG}.prefix`)]) {
      const hasPath = call.name === "route" || call.name === "prefix";
      const path = above + (hasPath ? colonPath(textOr(call.arg(0), "")) : "");
      const file = call.name === "prefix" ? undefined : call.arg(Number(hasPath)).text;
      const module = wire.module(file === undefined ? "" : `./${posix.normalize(file)}`);
      const children = call.args.find(({ isList }) => isList);
      const hasIndex = children?.items.some((child) => child.madeBy(`${CONFIG}.index`).length > 0);
      addModule(module, { path, layouts, isOnlyLayout: call.name === "layout" || hasIndex === true, at: call }, wire);
      if (children) addListed(children, path, [...layouts, module], wire, depth + 1);
    }
  }
}

function addNamed(module: Value, wire: Wire): void {
  const [, app, stem] = ROUTE_FILE.exec(module.file)!;
  const convention = conventionFor(module.file, wire);
  const segments = convention?.(stem!);
  if (!segments) return;
  const moduleAt = (path: string): Value =>
    wire.module(
      `./${posix.join(posix.relative(posix.dirname(module.file), posix.dirname(path)), posix.basename(path))}`,
    );
  const routesAmong = (stems: string[], fits: (others: string[]) => boolean): Value[] =>
    stems
      .map((each) => moduleAt(`${app}/routes/${each}`))
      .filter(({ file }, at, all) => all.findIndex((each) => each.file === file) === at)
      .filter(({ file }) => {
        const others = ROUTE_FILE.test(file) ? convention!(ROUTE_FILE.exec(file)![2]!) : undefined;
        return others !== undefined && fits(others);
      });
  const isAbove = (outer: string[], inner: string[]): boolean =>
    outer.length < inner.length && outer.every((segment, at) => segment === inner[at]);
  const layouts = [
    moduleAt(`${app}/root`),
    ...routesAmong(possibleLayoutsOf(stem!), (each) => isAbove(each, segments)),
  ];
  const isOwnIndex = (others: string[]): boolean => isIndex(others) && isAbove(segments, others);
  const isOnlyLayout =
    !isIndex(segments) &&
    ((segments.at(-1) ?? "_").startsWith("_") || routesAmong(possibleIndexesOf(stem!), isOwnIndex).length > 0);
  addModule(module, { path: pathOfSegments(segments), layouts, isOnlyLayout }, wire);
}

interface Placing {
  path: string;
  /** From the outermost. */
  layouts: Value[];
  /** It has no path of its own, or an index is shown there. */
  isOnlyLayout: boolean;
  /** The call that lists it. */
  at?: Call;
}

/** One without a component only answers requests, and its action takes every method but GET. */
function addModule(module: Value, { path, layouts, isOnlyLayout, at }: Placing, wire: Wire): void {
  const middleware = [...layouts, module].flatMap((each) => each.get("middleware").items);
  const add = (kind: "route" | "page", methods: string[], name: string, before: Value[] = []): void => {
    const given = module.get(name);
    const through = [...middleware, ...before];
    if (given.exists) wire.route({ kind, methods, path, through, ...handlerIn(module, given), ...(at && { at }) });
  };
  const hasComponent = module.get("default").exists;
  add("route", hasComponent ? ["POST"] : module.get("loader").exists ? WRITING_METHODS : [], "action");
  addHooks(
    module,
    isOnlyLayout ? [...HOOKS, ...LOADING, "default"] : hasComponent ? HOOKS : [...HOOKS, "clientLoader"],
    wire,
  );
  if (isOnlyLayout) return;
  if (!hasComponent) return add("route", ["GET"], "loader");
  const around = layouts.flatMap((layout) => exported(layout, ["clientMiddleware", ...LOADING, "default"]));
  add("page", ["GET"], "default", [...around, ...exported(module, ["clientMiddleware", ...LOADING])]);
}

function exported(module: Value, names: string[]): Value[] {
  return names.flatMap((name) => module.get(name).items).flatMap(({ unwrapped }) => unwrapped);
}

function addHooks(module: Value, names: string[], wire: Wire): void {
  for (const name of names) wire.entry("hook", module.get(name), name === "default" ? "layout" : name);
  wire.entry("hook", module.member("handle"), "handle");
}
