/** FastAPI, and Starlette below it. A dependency is called by the function, the route or the router that names it. */
import type { Call, Framework, Value, Wire } from "../framework";
import { fromBraces, textOr, textsIn, VERBS } from "../support/paths";

const MAKER = "{fastapi,starlette}.**.{FastAPI,APIRouter,Starlette,Router}";
const ROUTER = `${MAKER}()`;
const DEPENDS = "fastapi.**.{Depends,Security}";

export const fastapi: Framework = {
  name: "fastapi",
  title: "FastAPI",
  family: "python",
  packages: ["fastapi", "starlette"],
  skipsDeclarations: true,
  annotations: {
    [`${ROUTER}.${VERBS}`]: (call, handler, wire) => addRoute(call, [call.name], handler, wire),
    [`${ROUTER}.{api_route,route}`]: (call, handler, wire) => addRoute(call, methodsOf(call), handler, wire),
    [`${ROUTER}.{websocket,websocket_route}`]: (call, handler, wire) => addRoute(call, ["WS"], handler, wire),
    [`${ROUTER}.middleware`](call, handler, wire) {
      wire.guard(call.receiver, [handler]);
      wire.entry("hook", handler);
    },
    [`${ROUTER}.{on_event,exception_handler}`]: (call, handler, wire) => wire.entry("hook", handler, call.arg(0).text),
  },
  calls: {
    [MAKER](call, wire) {
      wire.guard(call.result, dependenciesIn(call.arg("dependencies")));
      wire.entry("hook", call.arg("lifespan"));
      addListed(call.arg("routes"), call.result, wire);
    },
    [`${ROUTER}.{add_api_route,add_route}`]: (call, wire) =>
      addRoute(call, methodsOf(call), call.arg(1, "endpoint", "route"), wire),
    [`${ROUTER}.include_router`](call, wire) {
      wire.mount({
        child: call.arg(0, "router"),
        parent: call.receiver,
        prefix: ownPrefix(call.receiver) + fromBraces(textOr(call.arg("prefix"), "")),
        through: dependenciesIn(call.arg("dependencies")),
      });
    },
    [`${ROUTER}.mount`]: (call, wire) =>
      wire.mount({ child: call.arg(1, "app"), parent: call.receiver, prefix: textOr(call.arg(0, "path"), "") }),
    [`${ROUTER}.add_middleware`](call, wire) {
      const middleware = call.arg(0);
      const methods = ["dispatch", "__call__"].flatMap((name) => middleware.get(name).definitions);
      wire.guard(call.receiver, methods.length > 0 ? methods : [middleware]);
    },
    [`${ROUTER}.{add_exception_handler,add_event_handler}`]: (call, wire) => wire.entry("hook", call.arg(1)),
    "{fastapi,starlette}.**.{Request,FastAPI,APIRouter}().{url_for,url_path_for}"(call, wire) {
      for (const name of call.arg(0).texts) wire.consume("route-name", name, "references");
    },
    "{fastapi,starlette}.**.BackgroundTasks().add_task": (call, wire) => wire.link("task", call.arg(0, "func")),
  },
  summary: { results: { [DEPENDS]: (call) => ({ settled: { resultOf: call.arg(0, "dependency") } }) } },
  file(module, wire) {
    for (const member of module.members) {
      const inner = member.kind === "class" ? member.members : [];
      for (const each of [member, ...inner]) injectInto(each, wire);
    }
  },
};

function addRoute(call: Call, methods: string[], handler: Value, wire: Wire): void {
  const through = [...dependenciesIn(call.arg("dependencies")), ...dependenciesOf(handler)];
  for (const router of call.receiver.each.filter((each) => each.is(ROUTER))) {
    for (const path of call.arg(0, "path").texts) {
      const name = call.arg("name").text ?? handler.name;
      wire.route({ methods, path: ownPrefix(router) + fromBraces(path), handler, scope: router, through, name });
    }
  }
  // One that is made inside a function is no member of its module.
  if (handler.parent.kind === "function") injectInto(handler, wire);
}

/** `routes=[Route(…), Mount(…)]`. */
function addListed(routes: Value, scope: Value | Call, wire: Wire): void {
  for (const call of routes.items.flatMap((item) => item.madeBy("{fastapi,starlette}.**.{Route,APIRoute,Mount}"))) {
    const path = fromBraces(textOr(call.arg(0, "path"), ""));
    if (call.name === "Mount") {
      for (const child of [call, call.arg(1, "app")]) wire.mount({ child, parent: scope, prefix: path });
      addListed(call.arg("routes"), call, wire);
    } else wire.route({ methods: methodsOf(call), path, handler: call.arg(1, "endpoint"), scope, at: call });
  }
}

function methodsOf(call: Call): string[] {
  const methods = textsIn(call.arg("methods"));
  return methods.length > 0 ? methods : ["GET"];
}

function ownPrefix(router: Value): string {
  const made = router.madeBy(MAKER)[0];
  if (!made) return "";
  // A subclass takes its prefix wherever its own constructor says.
  const position = made.callee.get("__init__").parameters.findIndex(({ name }) => name === "prefix");
  return fromBraces(textOr(made.arg("prefix", position), ""));
}

function dependenciesIn(list: Value): Value[] {
  return list.items.flatMap((item) => item.madeBy(DEPENDS)).map((call) => callableOf(call.arg(0, "dependency")));
}

/** Of a function's parameters, or of a class's annotated field. */
function dependenciesOf(definition: Value): Value[] {
  return (definition.kind === "variable" ? [definition] : definition.parameters).flatMap((slot) =>
    [...slot.annotations(DEPENDS), ...slot.held.madeBy(DEPENDS)].map((call) => {
      const named = call.arg(0, "dependency");
      return callableOf(named.exists ? named : slot.type);
    }),
  );
}

/** What runs when FastAPI calls a class or an instance. */
function callableOf(dependency: Value): Value {
  if (dependency.kind !== "class") return dependency;
  const isInstance = dependency.madeBy().length > 0;
  return dependency.get(isInstance ? "__call__" : "__init__").definitions[0] ?? dependency;
}

function injectInto(definition: Value, wire: Wire): void {
  if (definition.kind !== "function" && definition.parent.kind !== "class") return;
  const from = definition.kind === "function" ? definition : definition.parent;
  for (const dependency of dependenciesOf(definition)) wire.link("injection", dependency, { from });
}
