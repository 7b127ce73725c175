/** A route's attributes come from the groups around it, and from the calls before and after it in its chain. */
import type { Call, Finder, Value, Wire } from "../framework";
import { singular } from "../support/inflections";
import { asSegments, textOr, textsIn } from "../support/paths";

export const ROUTE = "{Route,.Route,Illuminate\\Support\\Facades.Route}";
const ACTIONS = [
  ["index", "GET", ""],
  ["create", "GET", "/create"],
  ["store", "POST", ""],
  ["show", "GET", "/{}"],
  ["edit", "GET", "/{}/edit"],
  ["update", "PUT PATCH", "/{}"],
  ["destroy", "DELETE", "/{}"],
] as const;
const MAX_CHAIN = 12;

/** All the values that are given for one of these attributes, outermost first. */
type Attributes = (...keys: string[]) => Value[];

function attributesOf(call: Call, options?: Value): Attributes {
  const steps = [call, ...call.chained];
  for (let [before] = call.receiver.madeBy(); before && steps.length < MAX_CHAIN; [before] = before.receiver.madeBy())
    steps.unshift(before);
  const { enclosing } = call;
  const outer = enclosing?.name === "group" ? attributesOf(enclosing, enclosing.arg(0)) : undefined;
  return (...keys) => [
    ...(outer?.(...keys) ?? []),
    ...steps.flatMap(({ name, args }) => (keys.includes(name) ? args : [])),
    ...keys.flatMap((key) => (options?.keys.includes(key) && options.kind === undefined ? options.get(key) : [])),
  ];
}

function prefixOf(attributes: Attributes): string {
  return attributes("prefix")
    .map((each) => pathOf(textOr(each, "")))
    .join("");
}

function nameOf(attributes: Attributes): string {
  return attributes("name", "as")
    .map(({ text }) => text ?? "")
    .join("");
}

function pathOf(written: string): string {
  return asSegments(written.replace(/\{(\w+)[^{}]*\}/g, "{$1}"));
}

/** `Route::prefix("api")->group(base_path("routes/api.php"))`. */
export function mountFile(call: Call, wire: Wire): void {
  const given = call.args.at(-1);
  const file = (given?.madeBy()[0]?.arg(0) ?? given)?.text;
  if (!file?.endsWith(".php")) return;
  const attributes = attributesOf(call, call.arg(0));
  const through = middlewareOf(attributes, wire);
  wire.mount({ child: scopeOf(file), prefix: prefixOf(attributes), namespace: nameOf(attributes), through });
}

function scopeOf(file: string): string {
  return `laravel ${file.replace(/^.*\broutes\/|^\//, "")}`;
}

export function addRoute(call: Call, wire: Wire): void {
  const [paths, action] = call.args.slice(Number(call.name === "match"));
  if (!action) return;
  const methods = call.name === "match" ? textsIn(call.arg(0)) : call.name === "any" ? [] : [call.name];
  const attributes = attributesOf(call, action);
  const target = attributes("uses")[0] ?? action;
  const [first = "", second] = target.text?.split("@") ?? [];
  const shared = second === undefined ? attributes("controller").at(-1) : undefined;
  const handler =
    target.text === undefined
      ? target.kind === "class"
        ? target.member("__invoke")
        : target
      : shared
        ? shared.member(first)
        : controllerNamed(first, attributes, wire)?.member(second ?? "__invoke");
  for (const path of handler ? paths!.texts : [])
    add(call, methods, pathOf(path), handler!, attributes, nameOf(attributes), wire);
}

export function addResource(call: Call, wire: Wire): void {
  const attributes = attributesOf(call, call.arg(2));
  const [name, given] = [call.arg(0).text, call.arg(1)];
  const controller = given.text === undefined ? given : controllerNamed(given.text, attributes, wire);
  if (name === undefined || !controller) return;
  const parameterOf = (step: string): string => `/{${singular(step.split("/").at(-1)!).replaceAll("-", "_")}}`;
  const steps = name.split(".");
  const base = steps.map((step, at) => pathOf(step) + (at < steps.length - 1 ? parameterOf(step) : "")).join("");
  const [only, except] = [attributes("only").flatMap(textsIn), attributes("except").flatMap(textsIn)];
  if (call.name === "apiResource") except.push("create", "edit");
  for (const [action, methods, rest] of ACTIONS) {
    if (except.includes(action) || (only.length > 0 && !only.includes(action))) continue;
    const path = base + rest.replace("/{}", () => parameterOf(steps.at(-1)!));
    const routeName = `${nameOf(attributes)}${name.split("/").at(-1)}.${action}`;
    add(call, methods.split(" "), path, controller.member(action), attributes, routeName, wire);
  }
}

function add(
  call: Call,
  methods: string[],
  path: string,
  handler: Value,
  attributes: Attributes,
  name: string,
  wire: Wire,
): void {
  const scope = scopeOf(call.caller.file);
  // Since version 11 no provider says so.
  if (scope === scopeOf("api.php")) wire.mount({ child: scope, prefix: "/api", fallback: true });
  const through = [...middlewareOf(attributes, wire), ...ownMiddlewareOf(handler, wire)];
  wire.route({ methods, path: prefixOf(attributes) + path, handler, through, scope, name: name || undefined });
  // Each request makes its own controller.
  if (handler.parent.kind === "class") wire.link("injection", handler.parent.member("__construct"), { from: handler });
}

function controllerNamed(written: string, attributes: Attributes, find: Finder): Value | undefined {
  const path = [...attributes("namespace").flatMap(({ texts }) => texts), written].join("/").replace(/\\+/g, "/");
  const found = find.classesNamed(path.split("/").at(-1)!).toSorted((a, b) => a.file.length - b.file.length);
  return (
    found.find(({ file }) => `/${file}`.toLowerCase().endsWith(`/${path}.php`.replace("//", "/").toLowerCase())) ??
    (found.length === 1 ? found[0] : undefined)
  );
}

function middlewareOf(attributes: Attributes, find: Finder): Value[] {
  const without = attributes("withoutMiddleware").flatMap(textsIn);
  return attributes("middleware")
    .flatMap(({ items }) => items)
    .filter(({ text }) => !without.includes(text ?? ""))
    .map((each) => handlingMethod(each, find));
}

/** What a controller's constructor adds with `$this->middleware(…)`. */
function ownMiddlewareOf(handler: Value, find: Finder): Value[] {
  return handler.parent
    .member("__construct")
    .callsInside("middleware")
    .flatMap((call) => {
      const attributes = attributesOf(call, call.arg(1));
      const [only, except] = [attributes("only").flatMap(textsIn), attributes("except").flatMap(textsIn)];
      const applies = !except.includes(handler.name) && (only.length === 0 || only.includes(handler.name));
      return applies ? call.arg(0).items.map((each) => handlingMethod(each, find)) : [];
    });
}

/** An alias that is not the project's stays a name. */
function handlingMethod(given: Value, find: Finder): Value {
  const alias = given.text?.split(":")[0];
  const tables =
    alias === undefined
      ? []
      : [
          ...find
            .classesNamed("Kernel")
            .flatMap((kernel) => ["$routeMiddleware", "$middlewareAliases"].map((name) => kernel.own(name))),
          ...find.callsNamed("alias").map((call) => call.arg(0)),
        ];
  const classes = alias === undefined ? [given] : tables.map((table) => table.get(alias));
  return classes.flatMap((type) => type.member("handle").definitions)[0] ?? given;
}
