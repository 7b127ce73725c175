/** Flask, and Quart, which shares its interface. A blueprint's prefix gives way to the one that it is registered with. */
import { placeholder } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";
import { instanceOf } from "../summary";
import { fromAngles, HTTP_METHODS, textOr, textsIn } from "../support/paths";
import { dottedValue } from "../support/python";

const APP = "{flask,quart}.**.{Flask,Quart}()";
const BLUEPRINT = "{flask,quart,flask_smorest}.**.Blueprint";
const ROUTER = `{${APP},${BLUEPRINT}()}`;
/** A plugin is handed the application by code that is not seen. Some names can mean nothing else. */
const LIKELY_ROUTER = `{${ROUTER},<parameter>}`;
const CONFIG = `{${APP},{flask,quart}.**.current_app,<parameter>}.config`;
/** Flask-RESTful, Flask-RESTX and flask-smorest. */
const API = "flask_{restful,restx,restplus,smorest}.**.{Api,Namespace}";
const RESOURCES = `{${API}(),${API}().namespace()}`;

const AROUND_REQUESTS = "{before_request,after_request,teardown_request,url_value_preprocessor}";
const OTHER_HOOKS =
  "{{before,after,teardown}_app_request,teardown_appcontext,{,app_}errorhandler,{,app_,shell_}context_processor," +
  "url_defaults,{,app_}template_{filter,global,test},record,record_once}";

export const flask: Framework = {
  name: "flask",
  title: "Flask",
  family: "python",
  packages: ["flask", "quart"],
  annotations: {
    [`${LIKELY_ROUTER}.route`]: (call, view, wire) => addRule(call, call.arg("endpoint"), view, wire),
    [`${ROUTER}.{get,post,put,patch,delete}`]: (call, view, wire) =>
      addRule(call, call.arg("endpoint"), view, wire, [call.name]),
    [`${LIKELY_ROUTER}.${AROUND_REQUESTS}`]: addAroundRequests,
    [`${LIKELY_ROUTER}.${OTHER_HOOKS}`]: (call, hook, wire) => wire.entry("hook", hook, call.name),
    "flask_login.LoginManager().{user_loader,request_loader,unauthorized_handler}": (call, hook, wire) =>
      wire.entry("hook", hook, call.name),
    [`${RESOURCES}.{route,resource}`]: (call, resource, wire) => addResource(call, resource, call.args, wire),
  },
  calls: {
    [BLUEPRINT]: (call, wire) => wire.mount({ ...placing(call, call), child: call.result, fallback: true }),
    [`{${LIKELY_ROUTER},${API}()}.register_blueprint`](call, wire) {
      for (const child of call.arg(0, "blueprint").each)
        for (const made of child.madeBy(BLUEPRINT))
          wire.mount({ ...placing(made, call), child, parent: call.receiver });
    },
    [`${LIKELY_ROUTER}.add_url_rule`]: (call, wire) =>
      addRule(call, call.arg(1, "endpoint"), call.arg(2, "view_func"), wire),
    [`${ROUTER}.${AROUND_REQUESTS}`]: (call, wire) => addAroundRequests(call, call.arg(0), wire),
    [`${ROUTER}.register_error_handler`]: (call, wire) => wire.entry("hook", call.arg(1), "errorhandler"),
    [`{${API},${API}().namespace}`](call, wire) {
      const isApi = call.name === "Api";
      const parent = isApi ? call.arg(0, "app") : call.receiver;
      const prefix = isApi ? textOr(call.arg("prefix"), "") : textOr(call.arg("path"), `/${call.arg(0).text ?? ""}`);
      wire.mount({ child: call.result, parent, prefix: withoutEndSlash(prefix), fallback: true });
    },
    [`${API}().add_namespace`](call, wire) {
      const [made] = call.arg(0).madeBy(API);
      const prefix = textOr(call.arg(1, "path"), made?.arg("path").text ?? `/${made?.arg(0).text ?? ""}`);
      wire.mount({ child: call.arg(0), parent: call.receiver, prefix: withoutEndSlash(prefix) });
    },
    [`${API}().init_app`](call, wire) {
      const prefix = call.receiver.madeBy(API)[0]?.arg("prefix").text;
      wire.mount({ child: call.receiver, parent: call.arg(0), prefix });
    },
    [`${RESOURCES}.add_resource`]: (call, wire) => addResource(call, call.arg(0), call.args.slice(1), wire),
    "{flask,quart}.**.url_for"(call, wire) {
      for (const name of endpointsNamed(call)) wire.consume("route-name", name, "references");
    },
    [`${CONFIG}.from_object`](call, wire) {
      const source = dottedValue(call.arg(0), wire);
      for (const key of source.keys.filter((name) => /^[A-Z]/.test(name)))
        wire.provide("setting", key, undefined, source.get(key).text);
    },
  },
  summary: {
    values: {
      "{flask,quart}.g.*": ({ name }, find) =>
        find.storesInto(name).flatMap(([owner, value]) => (owner.is("{flask,quart}.g") ? value : [])),
      "flask_login.**.current_user": (_, find) =>
        instanceOf(["UserMixin", "AnonymousUserMixin"].flatMap((base) => find.classesExtending(base))),
    },
  },
  gives: {
    "{flask,quart}.**.url_for()"(url) {
      const [name] = url.madeBy().flatMap(endpointsNamed);
      return name && placeholder("route-name", name);
    },
    [`${CONFIG}.*`]: ({ name }) => (/^[A-Z]/.test(name) ? placeholder("setting", name) : undefined),
  },
};

function placing(made: Call, registered: Call): { prefix: string; namespace: string } {
  const prefix = textOr(registered.arg("url_prefix"), textOr(made.arg("url_prefix"), ""));
  return {
    prefix: withoutEndSlash(fromAngles(prefix)),
    namespace: `${registered.arg("name").text ?? textOr(made.arg(0, "name"), "")}.`,
  };
}

/** `.index` is in the blueprint of the view that says so. */
function endpointsNamed(urlFor: Call): string[] {
  return urlFor.arg(0, "endpoint").texts.flatMap((name) => {
    if (!name.startsWith(".")) return name;
    const blueprints = urlFor.caller.annotations().flatMap(({ receiver }) => receiver.madeBy(BLUEPRINT));
    return blueprints.flatMap((made) => made.arg(0, "name").texts).map((blueprint) => blueprint + name);
  });
}

function withoutEndSlash(prefix: string): string {
  return prefix.replace(/\/$/, "");
}

function addRule(call: Call, endpoint: Value, view: Value, wire: Wire, verb?: string[]): void {
  const listed = verb ?? textsIn(call.arg("methods"));
  const asView = view.madeBy().find(({ name }) => name === "as_view");
  const type = asView?.receiver ?? (view.kind === "class" ? view : undefined);
  const name = endpoint.text ?? asView?.arg(0, "name").text ?? view.unwrapped[0]?.name;
  for (const rule of call.arg(0, "rule").texts) {
    const route = { path: fromAngles(rule), scope: call.receiver, name };
    if (type) for (const each of methodsOfView(type, listed)) wire.route({ ...route, ...each });
    else
      wire.route({
        ...route,
        methods: listed.length > 0 ? listed : ["GET"],
        handler: view,
        through: decoratorsOf(view),
      });
  }
}

function addResource(call: Call, resource: Value, rules: Value[], wire: Wire): void {
  const name = call.arg("endpoint").text ?? resource.name.toLowerCase();
  for (const rule of rules.flatMap(({ texts }) => texts))
    for (const each of methodsOfView(resource, []))
      wire.route({ ...each, path: fromAngles(rule), scope: call.receiver, name });
}

function methodsOfView(type: Value, listed: string[]): { methods: string[]; handler: Value; through: Value[] }[] {
  const shared = ["decorators", "method_decorators"].flatMap((name) => type.own(name).items);
  const own = HTTP_METHODS.filter((verb) => type.get(verb).definitions.length > 0);
  const declared = listed.length > 0 ? listed : textsIn(type.get("methods"));
  const methods = declared.length > 0 ? declared : own.length > 0 ? own : ["get"];
  return methods.map((method) => {
    const handler = [method.toLowerCase(), "dispatch_request"].flatMap((name) => type.get(name).definitions)[0] ?? type;
    return { methods: [method], handler, through: [...shared, ...decoratorsOf(handler)] };
  });
}

function decoratorsOf(view: Value): Value[] {
  return view.annotations().flatMap(({ callee }) => (callee.is(`{${LIKELY_ROUTER},${RESOURCES}}.*`) ? [] : callee));
}

function addAroundRequests(call: Call, hook: Value, wire: Wire): void {
  wire.guard(call.receiver, [hook]);
  wire.entry("hook", hook, call.name);
}
