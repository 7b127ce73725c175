/** Angular: injection, routes, templates and `HttpClient`. */
import { HOLE } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { inject, injectInto, providersIn } from "../support/injection";
import { colonPath, defaultOf, loadedBy } from "../support/javascript";
import { textOr, VERBS } from "../support/paths";
import { addTemplateKeys, component } from "./templates";

const CORE = "@angular/core";
const HTTP = "@angular/common/http.HttpClient()";
const GUARDS = ["canMatch", "canActivate", "canActivateChild", "canDeactivate"];
const LIFE_CYCLE = /^ng(?:On(?:Init|Changes|Destroy)|DoCheck|After(?:Content|View)(?:Init|Checked))$/;
const OWN_HOOKS: Record<string, string> = { Pipe: "transform", Component: "constructor", Directive: "constructor" };
const MAX_NESTING = 12;

export const angular: Framework = {
  name: "angular",
  title: "Angular",
  family: "typescript",
  packages: ["@angular"],
  gives: { [`${CORE}.inject()`]: (made) => made.madeBy()[0]?.arg(0).instance },
  summary: {
    results: { [`{${CORE}.inject,${CORE}/testing.TestBed.inject}`]: (call) => injected(call) },
    supplied: component,
  },
  annotations: {
    [`${CORE}.{Component,Directive,Injectable,Pipe,NgModule}`](annotation, type, wire) {
      injectInto(type, `${CORE}.Inject`, wire);
      addTemplateKeys(annotation, type, wire);
      providersIn(annotation.arg(0).get("providers"), wire);
      for (const method of type.members)
        if (LIFE_CYCLE.test(method.name) || method.name === OWN_HOOKS[annotation.name])
          wire.link("hook", method, { from: type });
    },
    [`${CORE}.HostListener`]: (_, method, wire) => wire.link("hook", method, { from: method.parent }),
  },
  calls: {
    [`${CORE}.inject`]: (call, wire) => inject(call.arg(0), wire),
    "@angular/platform-browser.bootstrapApplication": (call, wire) =>
      void providersIn(call.arg(1).get("providers"), wire),
    "@angular/router.{provideRouter,RouterModule.forRoot}": (call, wire) =>
      addPages(call.arg(0), undefined, "", [], wire),
    "@angular/router.RouterModule.forChild"(call, wire) {
      const module = call.caller;
      addPages(call.arg(0), module, "", [], wire);
      // It is served where the module that imports it is loaded.
      for (const importer of wire.callsNamed("NgModule"))
        if (
          importer
            .arg(0)
            .get("imports")
            .items.some(({ id }) => id === module.id)
        )
          wire.mount({ child: module, parent: importer.caller });
    },
    [`${HTTP}.${VERBS}`]: (call, wire) => request(call.name, call.arg(0), wire),
    [`${HTTP}.request`]: (call, wire) => request(call.arg(0).text, call.arg(1), wire),
  },
};

function injected(call: Call): Value | undefined {
  const token = call.arg(0);
  return token.kind === "class" ? token.instance : undefined;
}

/** An interceptor may put a base before any relative URL. */
function request(method: string | undefined, urls: Value, wire: Wire): void {
  for (const url of urls.texts) wire.request(method, url.startsWith("/") ? HOLE + url : url);
}

function addPages(
  routes: Value,
  scope: Value | undefined,
  above: string,
  guards: Value[],
  wire: Wire,
  depth = 0,
): void {
  for (const route of depth < MAX_NESTING ? routes.items : []) {
    const path = above + colonPath(textOr(route.get("path"), ""));
    const resolvers = route.get("resolve");
    const through = [
      ...guards,
      ...GUARDS.flatMap((name) => route.get(name).items.map((guard) => guard.member(name).definitions[0] ?? guard)),
      ...resolvers.keys.map((key) => resolvers.get(key)).map((each) => each.member("resolve").definitions[0] ?? each),
    ];
    const handler = route.get("component").exists
      ? route.get("component")
      : defaultOf(loadedBy(route.get("loadComponent")));
    const loaded = defaultOf(loadedBy(route.get("loadChildren")));
    const children = loaded.isList ? loaded : route.get("children");
    const hasIndex = children.items.some((child) => child.get("path").text === "");
    if (handler.exists && !hasIndex) wire.route({ kind: "page", methods: ["GET"], path, handler, through, scope });
    if (loaded.kind === "class") wire.mount({ child: loaded, parent: scope, prefix: path, through });
    addPages(children, scope, path, handler.exists ? [...through, handler] : through, wire, depth + 1);
  }
}
