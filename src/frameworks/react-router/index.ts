/** React Router: routes as objects, as elements, and as the modules of its framework mode. */
import type { At, Call, Framework, Value, Wire } from "../framework";
import { colonPath, loadedBy } from "../support/javascript";
import { textOr } from "../support/paths";
import { FORM_RULES } from "./forms";
import { addRouteModules } from "./route-modules";

const ROUTER = "{react-router,react-router-dom}";
const LOADERS = ["loader", "clientLoader", "action", "clientAction"];
const MAX_NESTING = 12;

/** What the routes around one add to it. */
interface Above {
  path: string;
  through: Value[];
  /** The component that holds them. */
  scope?: Value;
}

export const reactRouter: Framework = {
  name: "react-router",
  title: "React Router and Remix",
  family: "typescript",
  packages: ["react-router", "react-router-dom", "@react-router", "@remix-run"],
  calls: {
    ...FORM_RULES,
    [`${ROUTER}.{createBrowserRouter,createHashRouter,useRoutes}`]: (call, wire) =>
      addObjects(
        call.arg(0),
        { path: colonPath(call.arg(1).get("basename").text), through: [], scope: call.caller },
        wire,
      ),
    [`${ROUTER}.Route`](call, wire) {
      const around: Value[] = [];
      for (let outer = call.enclosing; outer; outer = outer.enclosing)
        if (outer.callee.is(`${ROUTER}.Route`)) around.unshift(outer.arg(0));
      const isParent = call.inside.some(({ name }) => name === "Route");
      if (!isParent)
        addPage(call.arg(0), around.reduce(below, { path: "", through: [], scope: call.caller }), wire, call);
    },
  },
  file: addRouteModules,
};

function addObjects(routes: Value, above: Above, wire: Wire, depth = 0): void {
  for (const route of depth < MAX_NESTING ? routes.items : []) {
    const children = route.get("children");
    if (children.items.length > 0) addObjects(children, below(above, route), wire, depth + 1);
    else addPage(route, above, wire, route.get("element").madeBy()[0]);
  }
}

/** A child's path may repeat its parents' from the root. */
function pathOf(route: Value, above: string): string {
  const own = textOr(route.get("path"), "");
  return own.startsWith("/") && colonPath(own).startsWith(above) ? colonPath(own) : above + colonPath(own);
}

function below({ path, through, scope }: Above, route: Value): Above {
  return { scope, path: pathOf(route, path), through: [...through, ...partsOf(route)] };
}

/** What a route runs, with what it shows last. */
function partsOf(route: Value): Value[] {
  const lazy = route.get("lazy");
  const named = (name: string): Value =>
    lazy.exists && !route.get(name).exists ? loadedBy(lazy, name) : route.get(name);
  const shown = [named("Component"), named("default"), route.get("component")].find(
    ({ unwrapped }) => unwrapped.length > 0,
  );
  const elements = route.get("element").madeBy().flatMap(componentsIn);
  const loaders = LOADERS.map(named);
  return [...loaders, ...elements, ...(shown ? [shown] : [])].filter(({ unwrapped }) => unwrapped.length > 0);
}

/** An element's component, and then those inside it, as in `<Protected><Page /></Protected>`. */
function componentsIn(element: Call): Value[] {
  return [element.callee, ...element.inside.flatMap(componentsIn)];
}

function addPage(route: Value, above: Above, wire: Wire, at?: At): void {
  const parts = partsOf(route);
  const handler = parts.pop();
  const through = [...above.through, ...parts];
  if (!handler) return;
  const [path, scope] = [pathOf(route, above.path), above.scope];
  wire.route({ kind: "page", methods: ["GET"], path, handler, through, scope, at });
  // What takes the rest of a path may hold routes of its own.
  if (path.endsWith("*}")) wire.mount({ child: handler, parent: scope, prefix: path.replace(/\/[^/]*$/, ""), through });
}
