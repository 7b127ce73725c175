/** Nuxt, which finds pages, server routes and much else by their place beside its configuration. */
import type { Finder, Framework, Value, Wire } from "../framework";
import { handlerIn, pathOfSteps } from "../support/file-routes";
import { HTTP_METHODS } from "../support/paths";

const MAY_BE_FOUND = /(?:^|\/)(?:pages|layouts|middleware|plugins|modules|server)\/|(?:^|\/)(?:app|error)\.vue$/;
const HOOK =
  /^(?:(layouts)\/.*\.vue|(middleware|plugins|modules)\/[^/]+(?:\/index\.\w+)?|server\/(middleware|plugins|tasks)\/.*|(app|error)\.vue)$/;

export const nuxt: Framework = {
  name: "nuxt",
  title: "Nuxt",
  family: "typescript",
  file(module, wire) {
    const root = MAY_BE_FOUND.test(module.file) ? rootOf(module.file, wire) : undefined;
    if (root === undefined || /\.(?:test|spec|stories|d)\.\w+$/.test(module.file)) return;
    const place = module.file.slice(root.length).replace(/^(?:app|src)\//, "");
    const steps = place.replace(/(?:\.(?:client|server))?\.\w+$/, "").split("/");
    const given = module.get("default");
    if (/^pages\/.*\.vue$/.test(place)) addPage(module, steps.slice(1), root, wire);
    else if (/^server\/(?:api|routes)\//.test(place) && given.exists) addServerRoute(module, steps, wire);
    else if (HOOK.test(place) && (given.exists || module.member("default").exists))
      wire.entry("hook", handlerIn(module, exportedBy(module)).handler, HOOK.exec(place)!.slice(1).find(Boolean));
  },
};

/** With its slash. */
function rootOf(file: string, find: Finder): string | undefined {
  return ["ts", "js", "mjs"]
    .flatMap((ending) => find.modulesNamed(`nuxt.config.${ending}`))
    .map((config) => config.file.replace(/[^/]+$/, ""))
    .filter((folder) => file.startsWith(folder))
    .sort((a, b) => b.length - a.length)[0];
}

/** The default export as it is defined, since what `defineEventHandler` makes of a function has no name. */
function exportedBy(module: Value): Value {
  return module.members.find(({ name }) => name === "default") ?? module.get("default");
}

function withoutIndex(steps: string[]): string[] {
  return steps.filter((step) => step !== "index");
}

/** A page beside a folder of the same name is the frame of the pages in it. */
function addPage(module: Value, steps: string[], root: string, wire: Wire): void {
  const stem = module.file.replace(/\.vue$/, "");
  const frames = steps
    .slice(0, -1)
    .flatMap((step) => wire.modulesNamed(`${step}.vue`))
    .filter(({ file }) => module.file.startsWith(file.replace(/\.vue$/, "/")));
  const handler = module.get("default");
  if (wire.modulesNamed("index.vue").some(({ file }) => file === `${stem}/index.vue`)) return;
  const meta = handler.callsInside("definePageMeta")[0]?.arg(0);
  const middleware = (meta?.get("middleware").items ?? []).flatMap((each) =>
    each.text === undefined
      ? each
      : ["ts", "js"]
          .flatMap((ending) => wire.modulesNamed(`${each.text}.${ending}`))
          .filter(({ file }) => file.startsWith(root) && /(?<!server\/)middleware\/[^/]+$/.test(file))
          .map(exportedBy),
  );
  const through = [...frames.map((frame) => frame.get("default")), ...middleware];
  wire.route({ kind: "page", methods: ["GET"], path: pathOfSteps(withoutIndex(steps)), handler, through, at: handler });
}

function addServerRoute(module: Value, [, top, ...steps]: string[], wire: Wire): void {
  const [, name, suffix] = /^(.*?)(?:\.(\w+))?$/.exec(steps.at(-1)!)!;
  const method = HTTP_METHODS.find((each) => each === suffix);
  const own = withoutIndex([...steps.slice(0, -1), method ? name! : steps.at(-1)!]);
  const path = pathOfSteps(top === "api" ? [top, ...own] : own);
  wire.route({ methods: method ? [method] : [], path, ...handlerIn(module, exportedBy(module)) });
}
