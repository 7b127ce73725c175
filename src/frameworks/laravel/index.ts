/** Laravel: routes, Eloquent, jobs, events, commands and its test client. */
import { placeholder } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { VERBS } from "../support/paths";
import { eloquent } from "./eloquent";
import { addResource, addRoute, mountFile, ROUTE } from "./routes";
import { addView, viewContext } from "./views";

export const laravel: Framework = {
  name: "laravel",
  title: "Laravel",
  family: "php",
  packages: ["Illuminate"],
  gives: { "route()": (made) => placeholder("route-name", made.madeBy()[0]!.arg(0).text ?? "") },
  calls: {
    "Illuminate**.View.make": (call, wire) => addView(call.arg(0), wire),
    "<any>.{view,markdown}": (call, wire) => addView(call.arg(call.receiver.is(ROUTE) ? 1 : 0), wire),
    [`${ROUTE}.**.{${VERBS},any,match}`]: addRoute,
    [`${ROUTE}.**.{resource,apiResource}`]: addResource,
    [`${ROUTE}.**.group`]: mountFile,
    "{route,to_route,redirect().route}"(call, wire) {
      for (const name of call.arg(0).texts) wire.consume("route-name", name, "references");
    },
    [`Illuminate**TestCase().**.{${VERBS},getJson,postJson,putJson,patchJson,deleteJson}`]: (call, wire) =>
      request(call.name.replace("Json", ""), call.arg(0), wire),
    "Illuminate**TestCase().**.{json,call}": (call, wire) => request(call.arg(0).text, call.arg(1), wire),
    "<any>.{dispatch,dispatchSync,dispatchIf,dispatch_sync,event,broadcast}": dispatch,
  },
  subclasses: {
    "{,.}Illuminate**Console.Command": (type, wire) =>
      wire.entry("command", type.member("handle"), type.get("$signature").text?.split(" ")[0]),
    "{,.}Illuminate**.ShouldQueue"(type, wire) {
      if (!isListener(type)) wire.entry("task", type.member("handle"), type.name);
    },
    "Illuminate**ServiceProvider"(type, wire) {
      for (const method of type.members) if (/^(?:register|boot|map)$/.test(method.name)) wire.entry("hook", method);
    },
  },
  file(module, wire) {
    if (!isListener(module)) return;
    const [type] = wire.classesNamed(module.name).filter(({ file }) => file === module.file);
    for (const method of type?.members.filter(({ name }) => /^(?:handle|__invoke)/.test(name)) ?? []) {
      const events = method.parameters[0]?.type.each ?? [];
      wire.entry("listener", method, events[0]?.name);
      for (const { id } of events) if (id) wire.provide("event", id, method);
    }
  },
  summary: { ...eloquent, supplied: viewContext },
};

/** Laravel finds listeners by their folder, and their events by their parameter's type. */
function isListener({ file }: Value): boolean {
  return /(?:^|\/)Listeners\//.test(file);
}

function dispatch(call: Call, wire: Wire): void {
  const sent =
    call.receiver.kind === "class" && call.receiver.madeBy().length === 0 && call.receiver.id !== call.caller.parent.id
      ? call.receiver
      : call.arg(0);
  wire.link("task", sent.member("handle"));
  for (const { id } of sent.lineage) if (id) wire.consume("event", id);
}

function request(method: string | undefined, urls: Value, wire: Wire): void {
  for (const url of urls.texts) wire.request(method, /^\w[^:]*$/.test(url) ? `/${url}` : url);
}
