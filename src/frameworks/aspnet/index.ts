/** ASP.NET Core. Its namespaces are opened by the project file, so its rules go by the names of its attributes and methods. */
import type { Call, Framework, Value, Wire } from "../framework";
import { asSegments, fromBraces, textOr, textsIn } from "../support/paths";

const VERB = "{Get,Post,Put,Patch,Delete,Head,Options}";
const HTTP = `Http${VERB}Attribute`;
const ROUTE = "RouteAttribute";
const FILTER_METHODS = ["OnActionExecuting", "OnActionExecutionAsync", "OnAuthorization", "OnAuthorizationAsync"];
const MAX_CHAIN = 12;

export const aspnet: Framework = {
  name: "asp.net",
  title: "ASP.NET Core",
  family: "csharp",
  annotations: {
    [`{${HTTP},${ROUTE}}`](annotation, method, wire) {
      if (method.kind !== "function") return;
      const declaring = method.parent;
      const heirs = wire.classesExtending(declaring.name).filter((each) => each.member(method.name).id === method.id);
      for (const controller of heirs.length > 0 ? heirs : [declaring]) addAction(annotation, method, controller, wire);
    },
  },
  subclasses: {
    Controller: addConventional,
    "{BackgroundService,IHostedService}"(type, wire) {
      for (const name of ["ExecuteAsync", "StartAsync"]) wire.entry("task", type.member(name));
    },
    "{IRequestHandler,INotificationHandler}"(type, wire) {
      const id = type.baseArguments[0]?.id;
      if (id) wire.provide("event", id, type.member("Handle"));
      wire.link("injection", type.member("constructor"), { from: type.member("Handle") });
    },
    "{AbstractValidator,IPipelineBehavior}"(type, wire) {
      for (const name of ["constructor", "Handle"]) wire.entry("hook", type.member(name));
    },
  },
  calls: {
    [`<any>.Map{${VERB},Methods}`](call, wire) {
      const methods = call.name === "MapMethods" ? textsIn(call.arg(1)) : [call.name.slice("Map".length)];
      const [handler, scope] = [call.args.at(-1), groupOf(call.receiver)];
      for (const path of call.args.length > 1 ? call.arg(0).texts : [])
        wire.route({
          methods,
          path: pathOf(path),
          handler: handler!,
          through: filtersAfter(call),
          scope,
          ignoresCase: true,
        });
    },
    "<any>.MapGroup": (call, wire) =>
      wire.mount({
        child: call,
        parent: groupOf(call.receiver),
        prefix: pathOf(textOr(call.arg(0), "")),
        through: filtersAfter(call),
      }),
    "<any>.{AddScoped,AddTransient,AddSingleton,AddHostedService,AddDbContext}"(call, wire) {
      const made = call.typeArguments.at(-1);
      if (made?.kind === "class") wire.link("injection", made.member("constructor").definitions[0] ?? made);
    },
    "<any>.UseMiddleware"(call, wire) {
      for (const name of ["Invoke", "InvokeAsync"])
        for (const type of call.typeArguments) wire.entry("hook", type.member(name));
    },
    "<any>.{Send,Publish}"(call, wire) {
      const { id } = call.callee.is("{IMediator,ISender,IPublisher}().*") ? call.arg(0) : { id: undefined };
      if (id) wire.consume("event", id);
    },
    [`<any>.{${VERB}Async,Get{String,Stream,FromJson}Async,{Post,Put,Patch}AsJsonAsync}`](call, wire) {
      if (call.callee.definitions.length > 0) return;
      for (const url of call.arg(0).texts) if (url.includes("/")) wire.request(/^[A-Z][a-z]+/.exec(call.name)![0], url);
    },
  },
};

function pathOf(template: string): string {
  return asSegments(fromBraces(template.replace(/^~/, "")));
}

function addAction(annotation: Call, method: Value, controller: Value, wire: Wire): void {
  const verbs = method.annotations(HTTP);
  const isRoute = annotation.callee.is(ROUTE);
  const hasTemplate = (each: Call): boolean => each.arg(0, "template").exists;
  // A verb with no template only narrows the method's `[Route]`.
  if (!hasTemplate(annotation) && method.annotations(ROUTE).length > 0) return;
  const methods = (isRoute ? verbs.filter((each) => !hasTemplate(each)) : [annotation]).map(verbOf);
  const own = textOr(annotation.arg(0, "template"), "");
  const prefixes = prefixesOf(controller);
  if (prefixes.length === 0 && !hasTemplate(annotation)) return;
  for (const prefix of /^~?\//.test(own) || prefixes.length === 0 ? [""] : prefixes)
    addRoute(methods, `${prefix}/${own.replace(/^~/, "")}`, method, controller, wire);
}

function verbOf({ name }: Call): string {
  return name.replace(/^Http|Attribute$/g, "");
}

function prefixesOf(controller: Value): string[] {
  const found = controller.lineage.map((each) => each.annotations(ROUTE)).find(({ length }) => length > 0) ?? [];
  return found.map((each) => textOr(each.arg(0, "template"), ""));
}

/** The route that `MapControllerRoute` is nearly always given. An action is told from a helper by what it returns. */
function addConventional(controller: Value, wire: Wire): void {
  for (const method of controller.members) {
    const verbs = method.annotations(HTTP);
    if (
      method.kind !== "function" ||
      method.id === undefined ||
      (verbs.length === 0 && !method.type.is("{IActionResult,ActionResult,ViewResult}"))
    )
      continue;
    if (method.annotations(`{${ROUTE},NonActionAttribute}`).length > 0 || verbs.some((each) => each.arg(0).exists))
      continue;
    const prefixes = prefixesOf(controller);
    const area = controller.annotations("AreaAttribute").length > 0 ? "[area]/" : "";
    const templates = prefixes.length === 0 ? [`${area}[controller]/[action]`] : verbs.length === 0 ? prefixes : [];
    const takesId = prefixes.length === 0 && method.parameters.some(({ name }) => name === "id");
    for (const template of templates)
      addRoute(verbs.map(verbOf), template + (takesId ? "/{id}" : ""), method, controller, wire, method);
  }
}

function addRoute(
  methods: string[],
  template: string,
  handler: Value,
  controller: Value,
  wire: Wire,
  at?: Value,
): void {
  const tokens: Record<string, string | undefined> = {
    controller: controller.name.replace(/Controller$/, ""),
    action: handler.annotations("ActionNameAttribute")[0]?.arg(0).text ?? handler.name.replace(/Async$/, ""),
    area: controller.annotations("AreaAttribute")[0]?.arg(0).text,
  };
  const path = pathOf(
    template.replace(/\[(controller|action|area)\]/gi, (_, token: string) => tokens[token.toLowerCase()] ?? ""),
  );
  const applied = [...controller.lineage.toReversed(), handler]
    .flatMap((each) => each.annotations())
    .map(({ callee }) => callee);
  const isOpen = applied.some((each) => each.is("AllowAnonymousAttribute"));
  const through = applied.flatMap((each) =>
    each.is("AuthorizeAttribute")
      ? isOpen
        ? []
        : each
      : FILTER_METHODS.flatMap((name) => each.member(name).definitions),
  );
  wire.route({ methods, path, handler, through, ignoresCase: true, at });
  // Each request makes its own controller.
  wire.link("injection", controller.member("constructor"), { from: handler });
}

/** Conventions such as `WithTags` give their group back. */
function groupOf(receiver: Value): Value | Call {
  let [made] = receiver.madeBy();
  for (let left = MAX_CHAIN; made && made.name !== "MapGroup" && left > 0; left--) [made] = made.receiver.madeBy();
  return made ?? receiver;
}

function filtersAfter(call: Call): Value[] {
  return call.chained.flatMap(({ name, callee, typeArguments }) => {
    if (name === "AddEndpointFilter") return typeArguments.map((type) => type.member("InvokeAsync"));
    return name === "RequireAuthorization" ? callee : [];
  });
}
