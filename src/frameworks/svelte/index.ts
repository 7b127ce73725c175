/** Svelte, whose runes and stores count as what they hold, and SvelteKit, whose routes are folders. */
import { posix } from "node:path";
import type { Framework, Value, Wire } from "../framework";
import { declaredOr } from "../summary";
import { addExportedMethods, handlerIn, pathInPackageOf, pathOfSteps } from "../support/file-routes";

const MAY_BE_FOUND = /(?:^|\/)src\/(?:routes\/(?:.*\/)?\+|hooks[./]|params\/)/;
const HOOKS = ["handle", "handleFetch", "handleError", "init", "reroute", "match"];

export const svelte: Framework = {
  name: "sveltekit",
  title: "SvelteKit",
  family: "typescript",
  summary: {
    results: {
      "{$state,$state.raw,$derived,$bindable,svelte/store.{writable,readable,get}}": (call) =>
        declaredOr(call, call.arg(0)),
      "$derived.by": (call) => declaredOr(call, { resultOf: call.arg(0) }),
      "svelte.getContext": (call) => declaredOr(call, undefined),
    },
  },
  file(module, wire) {
    const place = MAY_BE_FOUND.test(module.file) ? pathInPackageOf("@sveltejs/kit", module.file, wire) : undefined;
    if (place === undefined) return;
    const [, top, ...steps] = place.split("/");
    const name = steps.pop()?.replace(/@.*(?=\.svelte$)/, "");
    const [path, scope] = [pathOfSteps(steps), `sveltekit ${module.file.slice(0, -place.length)}`];
    if (top !== "routes") addHooks(module, scope, wire);
    else if (name === "+page.svelte") addPage(module, path, scope, wire);
    else if (/^\+server\.[jt]s$/.test(name!)) addExportedMethods(module, path, "fallback", scope, wire);
    else if (name!.endsWith(".svelte")) wire.entry("hook", module.get("default"), name!.slice(1, -".svelte".length));
    else if (/^\+page(?:\.server)?\.[jt]s$/.test(name!)) addLoaderAndActions(module, path, scope, wire);
  },
};

function addHooks(module: Value, scope: string, wire: Wire): void {
  for (const name of HOOKS) wire.entry("hook", module.get(name), name);
  wire.guard(scope, module.get("handle").unwrapped);
}

/** The layouts above the file, outermost first, with what loads their data and its own. */
function runBefore({ file }: Value, wire: Wire): Value[] {
  const loaders = (stem: string): Value[] =>
    [".server.ts", ".server.js", ".ts", ".js"].flatMap((ending) => wire.modulesNamed(stem + ending));
  const layouts = [...loaders("+layout"), ...wire.modulesNamed("+layout.svelte")]
    .filter((layout) => file.startsWith(`${posix.dirname(layout.file)}/`))
    .sort((a, b) => posix.dirname(a.file).length - posix.dirname(b.file).length);
  const own = loaders("+page").filter((loader) => posix.dirname(loader.file) === posix.dirname(file));
  return [...layouts, ...own].flatMap((each) => each.get(each.file.endsWith(".svelte") ? "default" : "load").unwrapped);
}

function addPage(module: Value, path: string, scope: string, wire: Wire): void {
  const handler = module.get("default");
  wire.route({ kind: "page", methods: ["GET"], path, handler, through: runBefore(module, wire), scope, at: handler });
}

/** A form posts to its page's URL, whichever action it names. A loader with no page redirects. */
function addLoaderAndActions(module: Value, path: string, scope: string, wire: Wire): void {
  const actions = module.get("actions");
  for (const name of actions.keys) {
    const own = name === "default" ? path : `${path}?/${name}`;
    wire.route({ methods: ["POST"], path: own, scope, ...handlerIn(module, actions.get(name)) });
  }
  const load = module.get("load");
  const folder = posix.dirname(module.file);
  if (load.exists && !wire.modulesNamed("+page.svelte").some(({ file }) => posix.dirname(file) === folder))
    wire.route({ kind: "page", methods: ["GET"], path, scope, ...handlerIn(module, load) });
}
