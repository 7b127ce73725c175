/** What renders Django's and Jinja's templates, what it passes them, and the tags and filters that they can use. */
import { isTemplate } from "../../languages/registry";
import { filterKey, jinjaNames, libraryKey, tagKey } from "../../languages/templates/names";
import type { Call, Finder, Framework, Value, Wire } from "../framework";
import { instanceOf, type Outcome } from "../summary";
import { argumentsAfter, contextOf } from "../support/templates";

const LIBRARY = "django.template.**.Library()";
const DJANGO_HOOK = `${LIBRARY}.{filter,tag,simple_tag,simple_block_tag,inclusion_tag}`;
const FLASK_HOOK = "{{flask,quart}.**.{Flask,Quart,Blueprint}(),<parameter>}";
const JINJA_TABLE = "{{jinja2,flask,quart,fastapi,starlette}.**,<parameter>.{jinja_env,env}}.{filters,globals}";
const FILE_NAME = /^[\w\0][\w./\0-]*\.\w+$/;
const TEMPLATE_SETTING = /(?:^|_)template(?:_name|_file)?$/;
/** The names that generic views make up from a model's. */
const GENERIC = /^(?:.*\/)?(\w+?)_(list|detail|form|confirm_delete)\.html$/;

export const pythonTemplates: Framework = {
  name: "templates",
  family: "python",
  packages: ["django", "flask", "quart", "jinja2", "fastapi", "starlette", "rest_framework"],
  calls: {
    "django.**.{render,TemplateResponse}": (call, wire) => render(call.arg(1, "template_name", "template"), wire),
    "django.**.{render_to_string,render_to_response,get_template,select_template,SimpleTemplateResponse}": (
      call,
      wire,
    ) => render(call.arg(0, "template_name", "template"), wire),
    "{flask,quart}.**.{render_template,stream_template,get_template_attribute}": (call, wire) =>
      render(call.arg(0), wire),
    "{jinja2,flask,fastapi,starlette}.**.{get_template,select_template}": (call, wire) =>
      render(call.arg(0, "name"), wire),
    "{fastapi,starlette}.**.TemplateResponse": (call, wire) =>
      render(call.arg(0).texts.length > 0 ? call.arg(0) : call.arg(1, "name"), wire),
    "<any>.as_view"(call, wire) {
      for (const key of call.keywords.filter((each) => TEMPLATE_SETTING.test(each))) render(call.arg(key), wire);
    },
    [DJANGO_HOOK]: (call, wire) =>
      addHook(
        call,
        call.args.find(({ kind }) => kind === "function"),
        wire,
      ),
    [`${FLASK_HOOK}.add_{,app_}template_{filter,global}`]: (call, wire) => addHook(call, call.arg(0), wire),
    [`${JINJA_TABLE}.*`](call, wire) {
      const keyOf = call.receiver.name === "filters" ? filterKey : tagKey;
      for (const [name, value] of entriesStoredBy(call))
        for (const hook of value.unwrapped) if (hook.kind === "function") wire.provide("template", keyOf(name), hook);
    },
  },
  annotations: {
    [DJANGO_HOOK]: addHook,
    [`${FLASK_HOOK}.{,app_}template_{filter,global}`]: addHook,
  },
  file(module, wire) {
    if (/(?:^|\/)templatetags\/[^_/][^/]*\.py$/.test(module.file))
      wire.provide("template", libraryKey(module.name), module);
  },
  subclasses: {
    "{django,rest_framework,flask,django_filters,allauth}.**"(type, wire) {
      const settings = type.members.filter(({ kind, name }) => kind === "variable" && TEMPLATE_SETTING.test(name));
      for (const setting of settings) render(setting.held, wire, setting);
      const isView = type.is("django.**.*View");
      for (const { held } of isView ? [type.member("template_name")] : [])
        for (const handler of handlersOf(type)) render(held, wire, handler, true);
      if (isView && !type.member("template_name").exists) addGenericTemplate(type, wire);
    },
  },
  summary: {
    supplied: {
      applies: (_, path) => isTemplate(path),
      give: (name, module, find) => [
        contextOf(name, module, find, {
          namesOf: jinjaNames,
          passedBy: (call, template) => passedBy(call, template, name),
          otherwise: (template) => fromViews(template, name, find),
        }),
        fromProcessors(name, find),
      ],
    },
  },
};

/** Of a list, the first that exists is taken, so no one of them has to. */
function render(given: Value, wire: Wire, at?: Value, mayLack = given.isList): void {
  for (const name of given.items.flatMap(({ texts }) => texts).filter((text) => FILE_NAME.test(text))) {
    if (mayLack) wire.seemsToConsume("template", name, at);
    else wire.consume("template", name, "calls", at);
  }
}

/** What a route to the view calls: its own methods for a request, or else the class. */
function handlersOf(view: Value): Value[] {
  const own = view.members.filter(({ name }) => name === "get" || name === "post");
  return own.some(({ name }) => name === "get") ? own : [view, ...own];
}

function addGenericTemplate(view: Value, wire: Wire): void {
  const model = view.own("model");
  const kind = view.bases.paths.map((base) => /(List|Detail|Create|Update|Delete)View$/.exec(base)?.[1]).find(Boolean);
  const application = /([^/]+)\/models(?:\/|\.py$)/.exec(model.file)?.[1];
  const suffix = { Create: "form", Update: "form", Delete: "confirm_delete" }[kind ?? ""] ?? kind?.toLowerCase();
  if (suffix && application) wire.consume("template", `${application}/${model.name.toLowerCase()}_${suffix}.html`);
}

function addHook(call: Call, hook: Value | undefined, wire: Wire): void {
  const isInclusion = call.name === "inclusion_tag";
  if (isInclusion && hook) render(call.arg(0, "filename"), wire, hook);
  const named = call.arg("name").text ?? (isInclusion ? undefined : call.args.find(({ text }) => text)?.text);
  for (const each of hook?.unwrapped ?? [])
    wire.provide("template", (call.name.endsWith("filter") ? filterKey : tagKey)(named ?? each.name), each);
}

function entriesStoredBy(call: Call): [name: string, value: Value][] {
  if (call.name === "__setitem__" || call.name === "setdefault")
    return call.arg(0).texts.map((name) => [name, call.arg(1)]);
  if (call.name !== "update") return [];
  return [
    ...call.keywords.map((name): [string, Value] => [name, call.arg(name)]),
    ...[call.arg(0), ...call.spreads].flatMap((table) =>
      table.keys.map((name): [string, Value] => [name, table.get(name)]),
    ),
  ];
}

function passedBy(call: Call, template: string, name: string): Outcome {
  if (call.spelledName === "inclusion_tag") return { entryOf: { resultOf: call.caller }, key: name };
  const maps = [...argumentsAfter(template, call), ...call.spreads, call.arg("context", "extra_context")];
  const view = call.spelledName === "as_view" ? ofView(call.receiver, name) : undefined;
  return [call.arg(name), { entryOf: maps, key: name }, view];
}

function fromViews(template: string, name: string, find: Finder): Outcome {
  const [, model, kind] = GENERIC.exec(template) ?? [];
  const named = find.variablesHolding(template).flatMap(({ parent }) => (parent.kind === "class" ? parent : []));
  const models =
    model && named.length === 0 ? find.classesNamed(model).filter((each) => each.is("django.**.Model")) : [];
  return [named.map((view) => ofView(view, name)), models.map((each) => ofModel(each, name, kind === "list"))];
}

function ofView(view: Value, name: string): Outcome {
  const isList = view.is("**.*ListView");
  const own = view.own("context_object_name").text === name ? (isList ? "object_list" : "object") : name;
  const builders = view.lineage.flatMap((each) => each.member("get_context_data").definitions);
  return [
    { entryOf: [{ resultOf: builders }, view.own("extra_context")], key: name },
    name === "view" ? instanceOf(view) : name === "form" ? instanceOf(view.own("form_class")) : undefined,
    ofModel(view.own("model"), own, isList),
  ];
}

function ofModel(model: Value, name: string, isList: boolean): Outcome {
  const stem = isList ? /^(\w+)_list$/.exec(name)?.[1] : name;
  if (!model.exists || (stem !== "object" && stem !== model.name.toLowerCase() && !(isList && name === "page_obj")))
    return undefined;
  return isList ? { container: "QuerySet", of: instanceOf(model) } : instanceOf(model);
}

function fromProcessors(name: string, find: Finder): Outcome {
  if (name === "current_user") return instanceOf(find.classesExtending("UserMixin"));
  const processors = find.modulesNamed("context_processors.py").flatMap(({ members }) => members);
  return { entryOf: { resultOf: processors.filter(({ kind }) => kind === "function") }, key: name };
}
