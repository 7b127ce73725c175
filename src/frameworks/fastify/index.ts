/** Fastify. A plugin is a function that is given the server, so that function is the scope of its routes and hooks. */
import { posix } from "node:path";
import type { Call, Finder, Framework, Value, Wire } from "../framework";
import { colonPath, defaultOf, itsArgument, itsReceiver } from "../support/javascript";
import { HTTP_METHODS, textOr, textsIn } from "../support/paths";

const MADE = "{fastify(),fastify.{fastify,Fastify,FastifyInstance}()}";
const SERVER = `{${MADE},<parameter>}`;
const METHOD = `{${HTTP_METHODS.join()},all}`;
const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler", "preSerialization", "onSend", "onResponse"];
const AUTOLOAD = "{@fastify/autoload,fastify-autoload}{,.*}";

export const fastify: Framework = {
  name: "fastify",
  title: "Fastify",
  family: "typescript",
  packages: ["fastify", "fastify-plugin", "@fastify"],
  gives: {
    [`{${MADE}.{register,addHook,route,${METHOD}},${SERVER}.withTypeProvider}()`]: itsReceiver,
    "fastify-plugin{,.fastifyPlugin}()": itsArgument,
  },
  summary: { values: { "<any>.{fastify,app,server,instance}.*": decoration } },
  calls: {
    [`${SERVER}.${METHOD}`](call, wire) {
      if (call.args.length < 2) return;
      const [options, last] = [call.arg(1), call.arg(2)];
      const handler = last.exists ? last : options.own("handler").exists ? options.get("handler") : options;
      addRoute(call, call.name === "all" ? [] : [call.name], call.arg(0), handler, options, wire);
    },
    [`${SERVER}.route`](call, wire) {
      const options = call.arg(0);
      const url = options.get("url").exists ? options.get("url") : options.get("path");
      addRoute(call, textsIn(options.get("method")), url, options.get("handler"), options, wire);
    },
    [`${SERVER}.register`](call, wire) {
      const prefix = colonPath(textOr(call.arg(1).get("prefix"), ""));
      for (const child of defaultOf(call.arg(0).awaited).unwrapped)
        wire.mount({ child, parent: call.receiver, prefix });
    },
    [`${SERVER}.addHook`](call, wire) {
      const name = call.arg(0).text;
      wire.entry("hook", call.arg(1), name);
      if (HOOKS.includes(name ?? "")) wire.guard(call.receiver, [call.arg(1)]);
    },
    [`${SERVER}.{setErrorHandler,setNotFoundHandler}`]: (call, wire) => wire.entry("hook", call.arg(0)),
    "<any>.inject"(call, wire) {
      const options = call.arg(0);
      for (const url of [...options.texts, ...options.get("url").texts].filter((each) => each.includes("/")))
        wire.request(options.get("method").text ?? "GET", url);
    },
  },
};

/** Registers each file below a folder, with its own folders as the prefix. */
export const fastifyAutoload: Framework = {
  name: "fastify",
  family: "typescript",
  packages: ["@fastify/autoload", "fastify-autoload"],
  file(module, wire) {
    const plugin = module.kind === "module" ? module.get("default").unwrapped[0] : undefined;
    for (const call of plugin ? wire.callsNamed("register") : []) {
      if (!call.arg(0).is(AUTOLOAD)) continue;
      const options = call.arg(1);
      const steps =
        options
          .get("dir")
          .madeBy()[0]
          ?.args.flatMap(({ text }) => text ?? []) ?? [];
      const folder = posix.join(posix.dirname(call.caller.file), ...steps, "/").replace(/^\.\//, "");
      if (steps.length === 0 || !module.file.startsWith(folder)) continue;
      const below = posix.dirname(`/${module.file.slice(folder.length)}`);
      const own = options.get("dirNameRoutePrefix").flag === false ? "" : below.replaceAll("/_", "/:");
      const prefix = colonPath(
        `${options.get("options").get("prefix").text ?? ""}/${module.get("autoPrefix").text ?? own}`,
      );
      const hooks = ["autohooks.ts", "autohooks.js"]
        .flatMap((name) => (options.get("autoHooks").flag ? wire.modulesNamed(name) : []))
        .filter(({ file }) => file !== module.file && isHookedBy(file, module.file, options.get("cascadeHooks").flag));
      const through = hooks.flatMap((each) => each.get("default").unwrapped);
      wire.link("callback", plugin!, { from: call.caller });
      wire.mount({ child: plugin!, parent: call.receiver, prefix, through });
    }
  },
};

/** What `decorate` puts on the server under the name of this member. */
function decoration(member: Value, find: Finder): Value[] {
  const decorations = find.callsNamed("decorate");
  if (decorations.length === 0 || !member.is(`${SERVER}.*`)) return [];
  return decorations.filter((call) => call.arg(0).text === member.name).map((call) => call.arg(1));
}

function isHookedBy(hooks: string, file: string, cascades = false): boolean {
  const folder = posix.dirname(hooks);
  return cascades ? file.startsWith(`${folder}/`) : posix.dirname(file) === folder;
}

function addRoute(call: Call, methods: string[], paths: Value, handler: Value, options: Value, wire: Wire): void {
  const scope = call.receiver;
  const through = HOOKS.flatMap((hook) => options.get(hook).items);
  const ifMounted = !scope.is(MADE) && scope.name !== "fastify";
  for (const path of paths.texts) wire.route({ methods, path: colonPath(path), handler, through, scope, ifMounted });
}
