import { HOLE } from "../../model/wiring";
import type { Call, Scope, Value, Wire } from "../framework";
import { fromAngles } from "../support/paths";
import { dottedValue, readDotted } from "../support/python";
import { pathsOfRegex } from "../support/regex-paths";
import { DRF_ROUTER } from "./routers";
import { endpointsOf } from "./views";

const PATH = "django.**.urls.**.{path,re_path,url}";
const INCLUDE = "django.**.urls.**.include";
const WRAPS_PATTERNS = "{django.**.i18n_patterns,rest_framework.urlpatterns.format_suffix_patterns}";
/** The scope of the routes that the admin site makes. */
export const ADMIN_SITE = "django admin";
/** A list may include itself. */
const MAX_NESTING = 8;

export function readUrlConf(module: Value, wire: Wire): void {
  const patterns = module.get("urlpatterns");
  if (!patterns.exists) return;
  addPatterns(patterns, module, module.file, wire);
  for (const member of module.members) if (/^handler\d{3}$/.test(member.name)) addErrorView(member, wire);
}

function addErrorView(variable: Value, wire: Wire): void {
  wire.entry("hook", dottedValue(variable.held, wire), variable.name);
  readDotted(variable.held, wire, variable);
}

export function addPatterns(list: Value, scope: Scope, file: string, wire: Wire, depth = 0): void {
  if (depth > MAX_NESTING) return;
  for (const item of list.items) {
    for (const urls of item.each.filter((each) => each.is(`${DRF_ROUTER}().urls{,[]}`)))
      wire.mount({ child: urls.is("**[]") ? urls.owner.owner : urls.owner, parent: scope });
    for (const { args } of item.madeBy(WRAPS_PATTERNS))
      for (const each of args) addPatterns(each, scope, file, wire, depth + 1);
    for (const call of item.madeBy(PATH)) {
      const { caller } = call;
      // Another module's own list is read there.
      if (caller.file !== file && caller.name === "urlpatterns") wire.mount({ child: caller.parent, parent: scope });
      else addPath(call, scope, file, wire, depth);
    }
  }
}

function addPath(call: Call, scope: Scope, file: string, wire: Wire, depth: number): void {
  const { texts } = call.arg(0, "route", "regex");
  const paths = (texts.length > 0 ? texts : [HOLE]).flatMap((text) =>
    call.name === "path" ? fromAngles(text) : pathsOfRegex(text),
  );
  const view = call.arg(1, "view");
  const [include] = view.madeBy(INCLUDE);
  const isAdmin = view.is("django.contrib.admin.**.urls");
  if (!include && !isAdmin && !view.isList) {
    const name = call.arg(3, "name").text;
    for (const path of paths)
      for (const endpoint of endpointsOf(view)) wire.route({ ...endpoint, path, scope, name, at: call });
    return;
  }

  const given = include?.arg(0, "arg") ?? view;
  const appName = given.get(1).text;
  const target = dottedValue(appName === undefined ? given : given.get(0), wire);
  const name = isAdmin ? "admin" : (include?.arg(1, "namespace").text ?? appName ?? target.own("app_name").text);
  for (const prefix of paths) wire.mount({ child: call, parent: scope, prefix, namespace: name && `${name}:` });
  if (isAdmin) {
    wire.mount({ child: ADMIN_SITE, parent: call });
    addPatterns(view.owner.own("get_urls").held, call, file, wire, depth + 1);
  } else if (target.kind === "module") wire.mount({ child: target, parent: call });
  else addPatterns(target, call, file, wire, depth + 1);
  if (given.text !== undefined) readDotted(given, wire, call);
}
