import { HOLE } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { asSegments, fromColons, HTTP_METHODS, textOr, textsIn } from "../support/paths";

const APP = "koa()";
/** `SwaggerRouter` is a subclass that keeps all of these methods. */
const ROUTER_CLASS =
  "{@koa/router,@koa/router.Router,koa-router,koa-router.Router,koa-swagger-decorator.SwaggerRouter}";
const ROUTER = `${ROUTER_CLASS}()`;
const ADDERS = [...HTTP_METHODS, "del", "all"].join(",");

/** A router's own prefix stands between its routes and wherever it is mounted, so it takes a scope of its own. */
function prefixed(router: Value): string[] {
  return router.identities.map((identity) => `koa:${identity}`);
}

function setPrefix(router: Value, prefix: string, wire: Wire, fallback: boolean): void {
  for (const parent of prefixed(router)) wire.mount({ child: router, parent, prefix: toPath(prefix), fallback });
}

/** Asked of the router, since `require("koa-router")(…)` spells no name that a rule could match. */
function setPrefixOption(router: Value, wire: Wire): void {
  const [made] = router.madeBy(ROUTER_CLASS);
  setPrefix(router, made ? textOr(made.arg(0).get("prefix"), "") : "", wire, true);
}

/** An optional part in braces, as in `/boats{/:id}`, is read as present, as `:id?` is. */
function toPath(text: string): string {
  return asSegments(fromColons(text.replace(/[{}]/g, "").replace(/(?<!\w)\(\.\*\)/g, "*")));
}

/** What `router.param` runs for a path's parameters, whether it is called before the route or after. */
function loadersOf(router: Value, path: string, wire: Wire): Value[] {
  const names = [...path.matchAll(/\{(\w+)/g)].map(([, name]) => name);
  if (names.length === 0) return [];
  const calls = wire
    .callsNamed("param")
    .filter(({ receiver }) => receiver.identities.some((identity) => router.identities.includes(identity)));
  return names.flatMap((name) => calls.filter((call) => call.arg(0).text === name).map((call) => call.arg(1)));
}

/** Routers, applications and plain middleware all arrive through `use`, perhaps inside `mount` or `compose`. */
function attach(parent: Value, prefix: string, used: Value, wire: Wire): void {
  const routers = used.madeBy(`${ROUTER}.{routes,middleware}`);
  const wrappers = used.madeBy("{koa-mount,koa-compose}");
  for (const { receiver } of routers) {
    setPrefixOption(receiver, wire);
    for (const child of prefixed(receiver)) wire.mount({ child, parent, prefix });
  }
  for (const { args } of wrappers) {
    const below = args.length > 1 ? toPath(textOr(args[0]!, "")) : "";
    for (const item of args.at(-1)?.items ?? []) attach(parent, prefix + below, item, wire);
  }
  if (routers.length > 0 || wrappers.length > 0) return;
  if (used.is(APP)) wire.mount({ child: used, parent, prefix });
  // `allowedMethods` only answers requests that no route did.
  else if (!used.is(`${ROUTER}.allowedMethods()`)) wire.guard(parent, [used], { prefix, ordered: true });
}

function use({ args, spreads, receiver }: Call, wire: Wire): void {
  const [first, ...rest] = args;
  const paths = first?.is("process.env.*") ? [HOLE] : first ? textsIn(first) : [];
  const hasPath = paths.length > 0;
  for (const prefix of hasPath ? paths : [""])
    for (const used of [...(hasPath ? rest : args), ...spreads].flatMap(({ items }) => items))
      attach(receiver, toPath(prefix), used, wire);
}

export const koa: Framework = {
  name: "koa",
  title: "Koa",
  family: "typescript",
  packages: ["koa", "@koa/router", "koa-router", "koa-swagger-decorator"],
  gives: {
    [`${APP}.use()`]: ({ owner }) => owner,
    [`${ROUTER}.{${ADDERS},use,prefix,param,redirect}()`]: ({ owner }) => owner,
  },
  calls: {
    // The method replaces the option, whose mount is only a fallback.
    [`${ROUTER}.prefix`]: (call, wire) => setPrefix(call.receiver, textOr(call.arg(0), ""), wire, false),
    [`${ROUTER}.{${ADDERS}}`](call, wire) {
      const isNamed = call.args.length > 2 && call.arg(1).texts.length > 0;
      const [paths, ...rest] = call.args.slice(isNamed ? 1 : 0);
      const through = rest.flatMap(({ items }) => items);
      const handler = through.pop();
      if (!paths || !handler) return;
      const methods = call.name === "all" ? [] : [call.name === "del" ? "delete" : call.name];
      const name = isNamed ? call.arg(0).text : undefined;
      const scope = call.receiver;
      // A function that is only handed the router keeps its routes.
      const at = paths.items.some(({ ownTexts }) => ownTexts.some((text) => !text.includes(HOLE))) ? call : undefined;
      setPrefixOption(scope, wire);
      for (const path of textsIn(paths).map(toPath))
        wire.route({ methods, path, handler, through: [...loadersOf(scope, path, wire), ...through], name, scope, at });
    },
    [`{${APP},${ROUTER}}.use`]: use,
    [`${ROUTER}.url`](call, wire) {
      for (const name of call.arg(0).texts) if (!name.includes(HOLE)) wire.consume("route-name", name, "references");
    },
  },
};
