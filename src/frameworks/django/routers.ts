import { HOLE } from "../../model/wiring";
import type { Call, Value, Wire } from "../framework";
import { textsIn } from "../support/paths";
import { fromRegex } from "../support/regex-paths";
import { ACTION, actionOf, ACTIONS, allowsMethod, endpointOf, hasAction } from "./views";

export const DRF_ROUTER = "rest_framework{,_nested,_extensions}.routers.*Router";
const MAX_QUERY_STEPS = 12;

/** `router.register(prefix, viewset)`: the routes of its standard and its own actions. */
export function addViewSet(call: Call, wire: Wire): void {
  const router = call.receiver;
  const type = call.arg(1, "viewset");
  const [made] = router.madeBy();
  const prefix = prefixAbove(made) + fromRegex(call.arg(0, "prefix").text ?? HOLE);
  const slash = made?.arg("trailing_slash").flag === false ? "" : "/";
  const lookup = type.own("lookup_url_kwarg").text ?? type.own("lookup_field").text ?? "pk";
  const basename = call.arg(2, "basename", "base_name").text ?? modelOf(type.own("queryset"))?.name.toLowerCase();
  const add = (method: string, action: string, isDetail: boolean, ending: string, name: string): void => {
    if (!allowsMethod(type, method)) return;
    const path = [prefix, isDetail ? `{${lookup}}` : "", ending].filter(Boolean).join("/");
    wire.route({
      ...endpointOf(type, method, action),
      path: path && path + slash,
      scope: router,
      name: `${basename ?? ""}-${name}`,
    });
  };

  for (const each of ACTIONS)
    if (hasAction(type, each)) add(each.method, each.action, each.isDetail, "", each.isDetail ? "detail" : "list");
  for (const key of type.keys) {
    const handler = type.member(key);
    const action = actionOf(handler);
    if (!action) continue;
    const [mapping] = handler.annotations(`${ACTION}().mapping.*`);
    const listed = mapping ? [mapping.name] : textsIn(action.arg(0, "methods"));
    const own = action.caller.name;
    const ending = fromRegex(action.arg("url_path").text ?? own);
    const name = action.arg("url_name").text ?? own.replaceAll("_", "-");
    for (const method of listed.length > 0 ? listed : ["get"])
      add(method.toLowerCase(), key, action.arg(1, "detail").flag === true, ending, name);
  }
  for (const [owner, view] of wire.storesInto("APIRootView"))
    if (owner.identities.some((each) => router.identities.includes(each)))
      wire.route({ ...endpointOf(view, "get", "get"), path: "", scope: router, name: "api-root", at: made });
}

/** That of a nested router: `NestedSimpleRouter(parent, "boats", lookup="boat")`. */
function prefixAbove(made: Call | undefined, depth = 0): string {
  const parentPrefix = made?.arg(1, "parent_prefix").text;
  if (!made || parentPrefix === undefined || depth > MAX_QUERY_STEPS) return "";
  const above = prefixAbove(made.arg(0, "parent_router").madeBy()[0], depth + 1);
  return `${above}${fromRegex(parentPrefix)}/{${made.arg("lookup").text ?? "nested_1"}_pk}/`;
}

/** The class at the start of `Boat.objects.filter(…)`. */
function modelOf(queryset: Value): Value | undefined {
  let value = queryset;
  for (let step = 0; step < MAX_QUERY_STEPS && value.exists; step++) {
    if (value.kind === "class" && value.is("**.*Model")) return value;
    value = value.madeBy()[0]?.receiver ?? value.owner;
  }
  return undefined;
}
