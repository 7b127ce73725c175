/**
 * Django and its REST framework. A module's `urlpatterns` are read from the top down, since a `path` means nothing until
 * a list holds it. Settings name code in strings, and models gain members that no class declares.
 */
import { placeholder } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { readDotted } from "../support/python";
import { addAdmin } from "./admin";
import { fieldCalls, fieldSubclasses, nameInAdmin } from "./field-names";
import { djangoMigrations } from "./migrations";
import { modelSummary } from "./models";
import { queryCalls } from "./queries";
import { addViewSet, DRF_ROUTER } from "./routers";
import { readSettings } from "./settings";
import { readUrlConf } from "./urls";
import { linkViewHooks } from "./view-hooks";

const REVERSE = "{django.**.{reverse,reverse_lazy,resolve_url},rest_framework.reverse.{reverse,reverse_lazy}}";
const SIGNAL = "{django.dispatch.**.Signal(),django.**.signals.*}";
const TEMPLATE_HOOK = "django.template.**.Library().{filter,tag,simple_tag,simple_block_tag,inclusion_tag}";

export const django: Framework = {
  name: "django",
  title: "Django",
  family: "python",
  packages: ["django", "rest_framework"],
  summary: modelSummary,
  migrations: djangoMigrations,
  file(module, wire) {
    readUrlConf(module, wire);
    readSettings(module, wire);
    const command = /(?:^|\/)management\/commands\/([^_/][^/]*)\.py$/.exec(module.file)?.[1];
    if (command) addCommand(command, module.get("Command"), wire);
  },
  calls: {
    ...fieldCalls,
    ...queryCalls,
    [`${DRF_ROUTER}().register`]: addViewSet,
    [`{${REVERSE},django.shortcuts.redirect}`](call, wire) {
      for (const name of routeNames(call)) wire.consume("route-name", name, "references");
    },
    "django.core.management.call_command"(call, wire) {
      for (const name of call.arg(0).texts) wire.consume("command", name);
    },
    [`${SIGNAL}.connect`]: (call, wire) => listen(call.receiver, call.arg(1, "sender"), call.arg(0, "receiver"), wire),
    [`${SIGNAL}.{send,send_robust,asend,asend_robust}`](call, wire) {
      for (const signal of signalKeys(call.receiver)) wire.consume("event", signal);
    },
    "django.urls.**.register_converter"(call, wire) {
      for (const name of ["to_python", "to_url"]) wire.entry("hook", call.arg(0).member(name), call.arg(1).text);
    },
    "django.contrib.admin.**.{site,AdminSite()}.register"(call, wire) {
      addAdmin(call.arg(0).items, call.arg(1), wire);
      nameInAdmin(call.arg(1), call.arg(0).items, wire);
    },
    "django.utils.module_loading.import_string": (call, wire) => readDotted(call.arg(0), wire),
    [TEMPLATE_HOOK]: (call, wire) => {
      const hook = call.args.at(-1) ?? call.arg("func");
      wire.entry("hook", hook, call.arg(0).text ?? hook.name);
    },
  },
  annotations: {
    "django.dispatch.**.receiver": (call, listener, wire) =>
      call.arg(0, "signal").items.forEach((signal) => listen(signal, call.arg("sender"), listener, wire)),
    "django.contrib.admin.**.register": (call, admin, wire) => addAdmin(call.args, admin, wire),
    [TEMPLATE_HOOK]: (call, hook, wire) => wire.entry("hook", hook, call.arg("name").text ?? hook.name),
    "django.core.checks.**.register": (_, check, wire) => wire.entry("hook", check, "check"),
  },
  reads: {
    "django.conf.settings.*"({ name }, wire) {
      if (/^[A-Z]/.test(name)) wire.consume("setting", name, "references");
    },
  },
  subclasses: {
    ...fieldSubclasses,
    "{django.**.*View,rest_framework.**.{*View,*ViewSet}}": linkViewHooks,
    "django.apps.**.AppConfig": (config, wire) => wire.entry("hook", config.own("ready"), "ready"),
  },
  gives: {
    "django.conf.settings.*": ({ name }) => (/^[A-Z]/.test(name) ? placeholder("setting", name) : undefined),
    [`${REVERSE}()`](url) {
      const [name] = url.madeBy().flatMap(routeNames);
      return name && placeholder("route-name", name);
    },
  },
};

/** `redirect` takes a URL too. */
function routeNames(call: Call): string[] {
  return call.arg(0, "viewname", "to").texts.filter((name) => /^[\w-][\w:.-]*$/.test(name));
}

function addCommand(name: string, type: Value, wire: Wire): void {
  const handler =
    ["handle", "handle_label", "handle_app_config"].map((each) => type.own(each)).find(({ id }) => id) ?? type;
  wire.entry("command", handler, name);
  wire.provide("command", name, handler);
  wire.link("hook", type.own("add_arguments"), { from: handler });
}

/** Django's own signals are known by name, whichever module they were imported from. */
function signalKeys(signal: Value): string[] {
  return signal.madeBy().length > 0 ? signal.identities : [signal.name];
}

function listen(signal: Value, sender: Value, listener: Value, wire: Wire): void {
  wire.entry("listener", listener, signal.madeBy()[0]?.caller.name ?? signal.name);
  for (const each of listener.unwrapped) for (const key of signalKeys(signal)) wire.provide("event", key, each);
  // Django sends a model's signals itself, whenever the model is used.
  if (sender.kind === "class" && signal.madeBy().length === 0) wire.link("event", listener, { from: sender });
}
