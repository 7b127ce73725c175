/**
 * NestJS. A controller is mounted in its module, the module in the application, and the application below its global
 * prefix. Several applications may share a repository, so one is known by the folder above its `src`.
 */
import type { Call, Finder, Framework, Value, Wire } from "../framework";
import { providersIn, injectInto } from "../support/injection";
import { colonPath } from "../support/javascript";
import { textOr, textsIn } from "../support/paths";

const COMMON = "@nestjs/common";
const ENHANCERS = `${COMMON}.{UseGuards,UseInterceptors,UsePipes,UseFilters}`;
const ENHANCING_METHODS = ["canActivate", "intercept", "transform", "catch", "use"];
const LIFE_CYCLE =
  /^(?:onModule(?:Init|Destroy)|onApplication(?:Bootstrap|Shutdown)|beforeApplicationShutdown|handleConnection|handleDisconnect|afterInit)$/;
/** The scope of what lies in no application's folder. */
const LIBRARIES = "nest libraries";

export const nest: Framework = {
  name: "nest",
  title: "NestJS",
  family: "typescript",
  packages: ["@nestjs"],
  annotations: {
    [`${COMMON}.{Get,Post,Put,Patch,Delete,Head,Options,All,Sse}`]: addRoutes,
    [`${COMMON}.{Controller,Injectable,Catch}`](annotation, type, wire) {
      injectInto(type, `${COMMON}.Inject`, wire);
      for (const method of type.members) if (LIFE_CYCLE.test(method.name)) wire.entry("hook", method);
      if (annotation.name === "Controller") wire.mount({ child: type, parent: applicationOf(type), fallback: true });
      if (annotation.name === "Controller")
        wire.mount({ child: applicationOf(type), parent: LIBRARIES, fallback: true });
    },
    [`${COMMON}.Module`](annotation, module, wire) {
      const options = annotation.arg(0);
      wire.mount({ child: module, parent: applicationOf(module), fallback: true });
      for (const child of options.get("controllers").items) wire.mount({ child, parent: module });
      for (const { token, provider } of providersIn(options.get("providers"), wire))
        if (token.is("@nestjs/core.{APP_GUARD,APP_INTERCEPTOR,APP_PIPE,APP_FILTER}"))
          wire.guard(applicationOf(module), enhancing(provider));
    },
    "@nestjs/event-emitter.OnEvent"(annotation, listener, wire) {
      wire.entry("listener", listener, annotation.arg(0).text);
      for (const key of eventKeys(annotation.arg(0))) wire.provide("event", key, listener);
    },
    "@nestjs/{microservices.{MessagePattern,EventPattern},websockets.SubscribeMessage,graphql.{Query,Mutation,Subscription,ResolveField}}":
      (annotation, listener, wire) => wire.entry("listener", listener, annotation.arg(0).text),
    "@nestjs/{schedule.{Cron,Interval,Timeout},bull.Process}": (_, task, wire) => wire.entry("task", task),
  },
  calls: {
    "@nestjs/core.RouterModule.register": (call, wire) =>
      mountModules(call.arg(0), applicationOf(call.caller), "", wire),
    "@nestjs/core.NestFactory.create": (call, wire) =>
      wire.mount({ child: applicationOf(call.caller), parent: `${applicationOf(call.caller)} served` }),
    "<any>.setGlobalPrefix"(call, wire) {
      const prefix = colonPath(textOr(call.arg(0), ""));
      for (const child of [`${applicationOf(call.caller)} served`, LIBRARIES]) wire.mount({ child, prefix });
    },
    "<any>.{useGlobalGuards,useGlobalInterceptors,useGlobalPipes,useGlobalFilters}": (call, wire) =>
      wire.guard(applicationOf(call.caller), call.args.flatMap(enhancing)),
    [`${COMMON}.MiddlewareConsumer().apply`](call, wire) {
      const through = call.args.flatMap(enhancing);
      for (const target of call.chained.find(({ name }) => name === "forRoutes")?.args ?? []) {
        const path = target.text ?? target.get("path").text;
        if (path === undefined) wire.guard(target, through);
        else wire.guard(applicationOf(call.caller), through, { prefix: colonPath(path.replace(/[({]?\.?\*.*/, "")) });
      }
    },
    "{@nestjs/event-emitter,eventemitter2}.EventEmitter2().{emit,emitAsync}"(call, wire) {
      for (const key of eventKeys(call.arg(0))) wire.consume("event", key);
    },
  },
};

function applicationOf({ file }: Value): string {
  return `nest ${/^(.*\/)?src\//.exec(file)?.[1] ?? ""}`;
}

function addRoutes(annotation: Call, handler: Value, wire: Wire): void {
  const { name } = annotation;
  const methods = name === "All" ? [] : [name === "Sse" ? "GET" : name];
  const declaring = handler.parent;
  const heirs = wire.classesExtending(declaring.name).filter((each) => each.member(handler.name).id === handler.id);
  for (const type of [declaring, ...heirs]) {
    const options = type.annotations(`${COMMON}.Controller`)[0]?.arg(0);
    if (!options) continue;
    const through = [type, handler].flatMap((each) => each.annotations().flatMap((applied) => enhancersOf(applied)));
    const prefixes = pathsIn(options.isRecordInPlace ? options.get("path") : options);
    const version = handler.annotations(`${COMMON}.Version`)[0]?.arg(0) ?? options.get("version");
    for (const own of prefixes.flatMap((prefix) => pathsIn(annotation.arg(0)).map((path) => prefix + path))) {
      const scope = isOutsidePrefix(own, type, wire) ? undefined : type;
      for (const start of versionPrefixes(version, type, wire))
        wire.route({ methods, path: start + own, handler, through, scope });
    }
  }
}

function pathsIn(given: Value): string[] {
  const paths = textsIn(given);
  return (paths.length > 0 ? paths : [textOr(given, "")]).map(colonPath);
}

function settingsOf(method: string, controller: Value, find: Finder): Call[] {
  return find.callsNamed(method).filter(({ caller }) => applicationOf(caller) === applicationOf(controller));
}

function isOutsidePrefix(path: string, controller: Value, find: Finder): boolean {
  return settingsOf("setGlobalPrefix", controller, find)
    .flatMap((call) => call.arg(1).get("exclude").items)
    .some((each) => colonPath(each.text ?? each.get("path").text ?? "?") === path);
}

function versionPrefixes(own: Value, controller: Value, find: Finder): string[] {
  const options = settingsOf("enableVersioning", controller, find)[0]?.arg(0);
  if (options?.get("type").exists && options.get("type").name !== "URI") return [""];
  const mark = options?.get("prefix").flag === false ? "" : (options?.get("prefix").text ?? "v");
  const versions = textsIn(own.exists || !options ? own : options.get("defaultVersion"));
  return versions.length > 0 ? versions.map((version) => `/${mark}${version}`) : [""];
}

/** A decorator of the project's own may apply others. */
function enhancersOf(applied: Call, depth = 0): Value[] {
  if (applied.callee.is(ENHANCERS)) return applied.args.flatMap(enhancing);
  if (depth > 2 || applied.callee.kind !== "function") return [];
  return applied.result
    .madeBy(`${COMMON}.applyDecorators`)
    .flatMap(({ args }) => args.flatMap((each) => each.madeBy()))
    .flatMap((inner) => enhancersOf(inner, depth + 1));
}

function enhancing(given: Value): Value[] {
  const methods = ENHANCING_METHODS.flatMap((name) => given.member(name).definitions);
  return methods.length > 0 ? methods : [given];
}

function mountModules(routes: Value, parent: string, above: string, wire: Wire, depth = 0): void {
  for (const route of depth < 8 ? routes.items : []) {
    const isModule = route.kind === "class";
    const prefix = above + (isModule ? "" : colonPath(textOr(route.get("path"), "")));
    wire.mount({ child: isModule ? route : route.get("module"), parent, prefix });
    if (!isModule) mountModules(route.get("children"), parent, prefix, wire, depth + 1);
  }
}

/** An enum's member has no text, and is known by its name. */
function eventKeys(event: Value): string[] {
  const texts = textsIn(event);
  return (texts.length > 0 ? texts : event.identities).map((key) => `nest ${key}`);
}
