/** Next.js, whose routes are files: below `app` or `pages`, in a package that depends on it. */
import type { Finder, Framework, Value, Wire } from "../framework";
import { layoutsAround, manifestAround } from "../support/file-routes";
import { HTTP_METHODS } from "../support/paths";

const LAYOUTS = ["layout.tsx", "layout.ts", "layout.jsx", "layout.js"];
const MAY_BE_ROUTED = /(?:^|\/)(?:app\/|pages\/|(?:middleware|proxy|instrumentation)\.)/;
const APP_HOOKS =
  /^(?:layout|template|loading|error|global-error|not-found|default|sitemap|robots|manifest|(?:opengraph|twitter)-image|icon)$/;
const LOADERS = ["getServerSideProps", "getStaticProps", "getStaticPaths", "generateMetadata", "generateStaticParams"];

export const next: Framework = {
  name: "next",
  title: "Next.js",
  family: "typescript",
  file(module, wire) {
    addActions(module, wire);
    const root = MAY_BE_ROUTED.test(module.file) ? rootOf(module.file, wire) : undefined;
    if (root === undefined) return;
    const [top, ...steps] = module.file
      .slice(root.length)
      .replace(/^src\/|\.\w+$/g, "")
      .split("/");
    const name = steps.pop();
    if (name === undefined) addRootHooks(module, root, wire);
    else if (/\.(?:test|spec|stories|d)$/.test(name)) return;
    else if (top === "app") addAppFile(module, steps, name, root, wire);
    else if (top === "pages") addPagesFile(module, steps, name, root, wire);
  },
};

/** The folder of the nearest package, with its slash, if that depends on Next.js. */
function rootOf(file: string, find: Finder): string | undefined {
  const nearest = manifestAround(file, find);
  return nearest && /"next"\s*:/.test(nearest.text) ? nearest.folder : undefined;
}

/** Groups and slots are no part of the URL. */
function pathOf(steps: string[]): string {
  return steps
    .filter((step) => !/^\(.*\)$|^@/.test(step))
    .map((step) => `/${step.replace(/^\[\[?\.\.\.(.+?)\]\]?$/, "{$1*}").replace(/^\[(.+)\]$/, "{$1}")}`)
    .join("");
}

function exported(module: Value, names: string[]): Value[] {
  return names.flatMap((name) => module.get(name).unwrapped);
}

function addAppFile(module: Value, steps: string[], name: string, root: string, wire: Wire): void {
  if (steps.some((step) => step.startsWith("_"))) return;
  const [path, scope] = [pathOf(steps), `next ${root}`];
  // A slot or an interception fills a part of another page.
  const isPart = steps.some((step) => /^@|^\(\.+\)/.test(step));
  if (name === "route") {
    for (const method of HTTP_METHODS.map((each) => each.toUpperCase())) {
      const handler = module.get(method);
      if (handler.exists) addRoute("route", [method], path, module, handler, [], scope, wire);
    }
  } else if (name === "page" && !isPart) {
    const through = [...layoutsAround(module, LAYOUTS, wire), ...exported(module, LOADERS)];
    addRoute("page", ["GET"], path, module, module.get("default"), through, scope, wire);
  } else if (name === "page" || APP_HOOKS.test(name))
    for (const hook of exported(module, ["default", ...LOADERS])) wire.entry("hook", hook, name);
}

function addPagesFile(module: Value, steps: string[], name: string, root: string, wire: Wire): void {
  const [handler, scope] = [module.get("default"), `next ${root}`];
  const path = pathOf(name === "index" ? steps : [...steps, name]);
  if (!handler.exists) return;
  if (name.startsWith("_")) wire.entry("hook", handler, name);
  else if (steps[0] === "api") addRoute("route", [], path, module, handler, [], scope, wire);
  else addRoute("page", ["GET"], path, module, handler, exported(module, LOADERS), scope, wire);
}

/** What a library makes of the project's options is handled by the file as a whole. */
function addRoute(
  kind: "route" | "page",
  methods: string[],
  path: string,
  module: Value,
  given: Value,
  through: Value[],
  scope: string,
  wire: Wire,
): void {
  const [handler] = given.unwrapped;
  const isOwn = handler?.file === module.file;
  // A function without a name is placed at the call that it is given to.
  const at = isOwn ? (handler.id === undefined && given.madeBy().at(-1)) || handler : module;
  wire.route({ kind, methods, path, handler: handler ? given : module, through, scope, at });
}

function addRootHooks(module: Value, root: string, wire: Wire): void {
  for (const hook of exported(module, ["register", "onRequestError"])) wire.entry("hook", hook);
  const middleware = module.name === "instrumentation" ? [] : exported(module, ["middleware", "proxy", "default"]);
  for (const each of middleware) wire.entry("hook", each, "middleware");
  const matchers = module.get("config").get("matcher").items;
  for (const matcher of matchers.length > 0 ? matchers.map((each) => each.text ?? each.get("source").text) : [""]) {
    // A matcher that excludes by a regular expression is not followed.
    if (matcher === undefined || matcher.includes("(?")) continue;
    wire.guard(`next ${root}`, middleware, { prefix: matcher.replace(/\/?(?:[:(].*)?$/, "") });
  }
}

/** The browser calls a server action as a function, so its callers are found as any are. But anyone may post to it. */
function addActions(module: Value, wire: Wire): void {
  const areAll = module.directive === "use server";
  if (!areAll && !MAY_BE_ROUTED.test(module.file)) return;
  for (const member of module.members)
    if (member.kind === "function" && (areAll || member.directive === "use server"))
      wire.entry("listener", member, "server action");
}
