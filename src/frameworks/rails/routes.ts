/** `routes.rb`. A block changes the controller and the names as well as the path, so each route reads the blocks around it. */
import type { Call, Wire } from "../framework";
import { plural, singular } from "../support/inflections";
import { asSegments, fromColons, textOr, textsIn } from "../support/paths";
import { appliesTo, callbacksOf, controllerAt } from "./controllers";

interface Place {
  path: string;
  /** What the route's name has so far. */
  names: string[];
}

interface Setting extends Place {
  /** With its last slash. */
  module: string;
  controller?: string;
  resource?: Record<"member" | "collection", Place>;
  /** Inside `member` or `collection`, a route's own name comes first. */
  isOnResource?: boolean;
  /** What lies outside all resources, where shallow members are. */
  outer: Place;
  isShallow?: boolean;
}

const ROOT: Setting = { path: "", names: [], module: "", outer: { path: "", names: [] } };
const ACTIONS = [
  ["index", "GET", "collection", ""],
  ["create", "POST", "collection", ""],
  ["new", "GET", "collection", "new"],
  ["edit", "GET", "member", "edit"],
  ["show", "GET", "member", ""],
  ["update", "PATCH PUT", "member", ""],
  ["destroy", "DELETE", "member", ""],
] as const;
const MAX_CONCERN_DEPTH = 4;

export function addResources(call: Call, wire: Wire): void {
  for (const around of settingsAround(call)) {
    for (const name of call.args.flatMap(({ texts }) => texts)) {
      const setting = insideResource(call, name, around);
      for (const [action, methods, on, step] of ACTIONS) {
        if (!appliesTo(call, action) || (action === "index" && call.name === "resource")) continue;
        const { path, names } = setting.resource![on];
        const own = action === "new" ? [...names.slice(0, -1), setting.resource!.member.names.at(-1)!] : names;
        const place = { path: path + asSegments(step), names: [step, ...own] };
        add(
          call,
          methods.split(" "),
          place,
          `${setting.module}${setting.controller}#${action}`,
          call.arg("only").exists,
          wire,
        );
      }
    }
  }
}

export function addRoute(call: Call, wire: Wire): void {
  const isRoot = call.name === "root";
  // In `get "a" => "b#c"` the path is a key.
  const key = call.args.length === 0 && !isRoot ? call.keywords[0] : undefined;
  const written = isRoot ? "" : (key ?? call.arg(0).text);
  const to = isRoot ? call.arg(0, "to") : call.arg(key ?? "to");
  if (written === undefined || (to.exists && to.text === undefined)) return;
  const methods = isRoot
    ? ["GET"]
    : call.name === "match"
      ? textsIn(call.arg("via")).filter((each) => each !== "all")
      : [call.name];
  const words = /^[\w/-]+$/.test(written) ? written.replaceAll("-", "_").split("/").filter(Boolean) : [];
  for (const around of settingsAround(call)) {
    const setting = onResource(call.arg("on").text, around);
    const isShorthand = words.length > 1 && setting.controller === undefined;
    const controller = call.arg("controller").text ?? (isShorthand ? words.slice(0, -1).join("/") : setting.controller);
    const target = to.text?.includes("#")
      ? to.text
      : `${controller}#${to.text ?? call.arg("action").text ?? words.at(-1)}`;
    const own = call.arg("as").text ?? (isRoot ? "root" : words.join("_"));
    const names = own === "" ? [] : setting.isOnResource ? [own, ...setting.names] : [...setting.names, own];
    const whole = target.startsWith("/") ? target.slice(1) : setting.module + target.replace(/^#/, `${controller}#`);
    add(call, methods, { path: setting.path + pathOf(call.arg("path").text ?? written), names }, whole, true, wire);
  }
}

/** @param isMeant it is listed even without a method, since an action may have only a view */
function add(
  call: Call,
  methods: string[],
  { path, names }: Place,
  target: string,
  isMeant: boolean,
  wire: Wire,
): void {
  const [named = "", action = ""] = target.split("#");
  const controller = controllerAt(named, call.caller.file, wire);
  const handler = controller && (controller.member(action).definitions[0] ?? (isMeant ? controller : undefined));
  const name = names.filter(Boolean).join("_") || undefined;
  if (handler) wire.route({ methods, path, handler, through: callbacksOf(controller, action), name });
}

/** What is in brackets is optional. */
function pathOf(written: string): string {
  return asSegments(fromColons(written.replace(/\([^()]*(?:\([^()]*\))?\)/g, "")));
}

/** There are several inside a concern, one for each use of it. */
function settingsAround({ enclosing: block }: Call, depth = 0): Setting[] {
  if (!block) return [ROOT];
  if (block.name !== "concern") return settingsInside(block, depth);
  return (depth < MAX_CONCERN_DEPTH ? block.caller.callsInside("resources", "resource", "concerns") : []).flatMap(
    (user) => {
      const isBare = user.name === "concerns";
      if (!(isBare ? user.args : [user.arg("concerns")]).flatMap(textsIn).includes(block.arg(0).text ?? "")) return [];
      return isBare ? settingsAround(user, depth + 1) : settingsInside(user, depth + 1);
    },
  );
}

function settingsInside(block: Call, depth: number): Setting[] {
  return settingsAround(block, depth).map((around) => {
    const { name } = block;
    const first = block.arg(0).text;
    if (name === "resources" || name === "resource") return insideResource(block, first ?? "", around);
    if (name === "controller") return { ...around, controller: first };
    if (name === "shallow") return { ...around, isShallow: true };
    if (name !== "namespace" && name !== "scope") return onResource(name, around);
    const option = (key: string): string | undefined =>
      block.arg(key).text ?? (name === "namespace" ? first : undefined);
    const module = option("module");
    const below = ({ path, names }: Place): Place => ({
      path: path + pathOf(textOr(block.arg("path"), first ?? "")),
      names: [...names, option("as") ?? ""],
    });
    return {
      ...around,
      ...below(around),
      outer: below(around.outer),
      module: module === undefined ? around.module : `${around.module}${module}/`,
      controller: block.arg("controller").text ?? around.controller,
    };
  });
}

function onResource(on: string | undefined, setting: Setting): Setting {
  return on === "member" || on === "collection"
    ? { ...setting, ...setting.resource?.[on], isOnResource: true }
    : setting;
}

function insideResource(call: Call, name: string, around: Setting): Setting {
  const isSingle = call.name === "resource";
  const called = call.arg("as").text ?? name;
  const one = isSingle ? called : singular(called);
  const [step, parameter] = [pathOf(call.arg("path").text ?? name), call.arg("param").text ?? "id"];
  const isShallow = around.isShallow === true || call.arg("shallow").flag === true;
  const base = isShallow && !isSingle ? around.outer : around;
  const at = (key: string): Place => ({
    path: base.path + step + (isSingle ? "" : `/{${key}}`),
    names: [...base.names, one],
  });
  const module = call.arg("module").text;
  const many = !isSingle && one === called ? `${called}_index` : called;
  return {
    ...at(`${one}_${parameter}`),
    outer: around.outer,
    isShallow,
    module: module === undefined ? around.module : `${around.module}${module}/`,
    controller: call.arg("controller").text ?? (isSingle ? plural(name) : name),
    resource: { member: at(parameter), collection: { path: around.path + step, names: [...around.names, many] } },
  };
}
