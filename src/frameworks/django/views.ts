/** Which methods a view answers, and with which of the project's functions. */
import type { Call, Value } from "../framework";
import { HTTP_METHODS, textsIn } from "../support/paths";

export interface Endpoint {
  methods: string[];
  handler: Value;
  through: Value[];
}

/** The REST framework's actions: the method of each, and what the name of a base that has it contains. */
export const ACTIONS = [
  { action: "list", method: "get", isDetail: false, bases: /\.(?:List\w*|\w*ModelViewSet)$/ },
  { action: "create", method: "post", isDetail: false, bases: /\.(?:\w*Create\w*|ModelViewSet)$/ },
  { action: "retrieve", method: "get", isDetail: true, bases: /\.(?:Retrieve\w*|\w*ModelViewSet)$/ },
  { action: "update", method: "put", isDetail: true, bases: /\.(?:\w*Update\w*|ModelViewSet)$/ },
  { action: "partial_update", method: "patch", isDetail: true, bases: /\.(?:\w*Update\w*|ModelViewSet)$/ },
  { action: "destroy", method: "delete", isDetail: true, bases: /\.(?:\w*Destroy\w*|ModelViewSet)$/ },
];
export const ACTION = "rest_framework.decorators.action";
const SHOWS = /^django\..*\.\w+View$/;
const TAKES_FORM = /^django\..*(?:Form|Create|Update|Delete|Login|Logout|Password(?:Change|Reset|ResetConfirm))View$/;
const GUARD_LISTS = ["authentication_classes", "permission_classes", "throttle_classes"];
const MAX_WRAPPERS = 6;

export function endpointsOf(view: Value): Endpoint[] {
  const wrappers: Call[] = [];
  for (let inner = view; wrappers.length < MAX_WRAPPERS;) {
    const made = inner.madeBy();
    const asView = made.find(({ name }) => name === "as_view");
    if (asView?.receiver.kind === "class") {
      const around = [...wrappers, ...made.filter((each) => each !== asView)].map(({ callee }) => callee);
      return classEndpoints(asView).map((each) => ({ ...each, through: [...around, ...each.through] }));
    }
    if (!made[0]) break;
    wrappers.push(made[0]);
    inner = made[0].arg(0);
  }
  const decorators = [...wrappers, ...(view.unwrapped[0]?.annotations() ?? [])];
  return [{ methods: decorators.flatMap(methodsAllowedBy), handler: view, through: decorators.flatMap(guardsIn) }];
}

/** The endpoint for one method of a class, which is the class itself where the method comes from outside. */
export function endpointOf(type: Value, method: string, ...names: string[]): Endpoint {
  const handler = names.flatMap((name) => type.own(name).definitions)[0] ?? type;
  const overriding = actionOf(handler);
  const listed = GUARD_LISTS.flatMap(
    (name) => (overriding?.arg(name).exists ? overriding.arg(name) : type.own(name)).items,
  );
  const decorators = [...new Set([type, handler])].flatMap((each) => each.annotations());
  const mixins = type.bases.each.filter((base) => base.is("**.{*RequiredMixin,UserPassesTestMixin}"));
  return {
    methods: [method],
    handler,
    through: [...mixins, ...listed.map(guardMethod), ...decorators.flatMap(guardsIn)],
  };
}

/** Its own `@action`, or that of the method whose `mapping` it joins. */
export function actionOf(method: Value): Call | undefined {
  const mapped = method.annotations(`${ACTION}().mapping.*`).map(({ receiver }) => receiver.owner);
  return [method, ...mapped].flatMap((each) => each.annotations(ACTION))[0];
}

export function hasAction(type: Value, { action, bases }: (typeof ACTIONS)[number]): boolean {
  return (
    type.own(action).exists || type.bases.paths.some((base) => base.startsWith("rest_framework") && bases.test(base))
  );
}

export function allowsMethod(type: Value, method: string): boolean {
  const allowed = textsIn(type.own("http_method_names"));
  return allowed.length === 0 || allowed.includes(method);
}

function classEndpoints(asView: Call): Endpoint[] {
  const type = asView.receiver;
  const mapping = asView.arg(0, "actions");
  if (mapping.keys.length > 0)
    return mapping.keys.map((method) => endpointOf(type, method, mapping.get(method).text ?? ""));
  const { paths } = type.bases;
  const endpoints = HTTP_METHODS.flatMap((method) => {
    const actions = type.is("rest_framework.**.*APIView") ? ACTIONS.filter((each) => each.method === method) : [];
    const inherited = actions.filter(({ bases }) => paths.some((base) => base.endsWith("APIView") && bases.test(base)));
    const isGeneric = paths.some(
      (base) => (method === "get" && SHOWS.test(base)) || (method === "post" && TAKES_FORM.test(base)),
    );
    const isServed = type.own(method).exists || inherited.length > 0 || isGeneric;
    return isServed && allowsMethod(type, method)
      ? endpointOf(type, method, method, ...inherited.map(({ action }) => action))
      : [];
  });
  return endpoints.length > 0 ? endpoints : [{ ...endpointOf(type, "", "dispatch"), methods: [] }];
}

function methodsAllowedBy(decorator: Call): string[] {
  const { name, callee } = decorator;
  if (!callee.is("{django,rest_framework}.**")) return [];
  if (name === "require_http_methods" || name === "api_view") {
    const listed = textsIn(decorator.arg(0, "http_method_names", "request_method_list"));
    return listed.length > 0 || name !== "api_view" ? listed : ["GET"];
  }
  return name === "require_POST" ? ["POST"] : name === "require_GET" || name === "require_safe" ? ["GET"] : [];
}

function guardsIn(decorator: Call): Value[] {
  const { name, callee } = decorator;
  if (name === "method_decorator" || GUARD_LISTS.includes(name)) return decorator.arg(0).items.map(guardMethod);
  return callee.is("{rest_framework.decorators,drf_spectacular,drf_yasg}.**") || name === "as_view" ? [] : [callee];
}

function guardMethod(guard: Value): Value {
  if (guard.kind !== "class") return guard.madeBy()[0]?.callee ?? guard;
  const names = ["has_permission", "has_object_permission", "authenticate", "allow_request"];
  return names.flatMap((name) => guard.own(name).definitions)[0] ?? guard;
}
