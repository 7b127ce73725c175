/** The fields that Django takes as keywords and strings: `filter(height__gt=3)`, `order_by("-height")`, `Meta.fields`. */
import type { Call, FieldName, Framework, Value, Wire } from "../framework";
import { MODEL, RELATION, relatedBy, rowsBehind } from "./models";

const LOOKUPS =
  "filter exclude get get_or_create update_or_create create update aget acreate aupdate aget_or_create aupdate_or_create";
const NAMES =
  "order_by values values_list only defer distinct select_related prefetch_related latest earliest dates datetimes";
const ANNOTATING = "annotate alias aggregate";
const EXPRESSION = "django.**.models.**";
/** Those whose first argument is a value, SQL or a query of its own. */
const NO_FIELD_FIRST = /^(?:Value|RawSQL|OuterRef|Subquery|Exists|.*Field)$/;
const OPTIONS = new Set("then default output_field defaults create_defaults _connector _negated flat named".split(" "));

const FORM =
  "{django.forms.**.ModelForm,django.contrib.auth.forms.*,rest_framework.**.*ModelSerializer,django_filters.**.FilterSet}";
const ADMIN_OPTIONS = `list_display list_display_links list_filter list_editable list_select_related search_fields ordering fields
  exclude readonly_fields raw_id_fields autocomplete_fields filter_horizontal filter_vertical date_hierarchy`;

const words = (text: string): string[] => text.split(/\s+/);
const methods = (names: string): string => `<any>.{${words(names).join()}}`;

export const fieldCalls: Framework["calls"] = {
  [methods(LOOKUPS)](call, wire) {
    if (call.keywords.length + call.nested.length === 0) return;
    const models = wire.rowsIn(call.receiver);
    nameKeywords(call, models, wire);
    for (const option of models.length > 0 ? ["defaults", "create_defaults"] : [])
      for (const name of call.arg(option).keys) follow(models, { name, kind: "string", at: call }, wire);
    nameInExpressions(call, models, wire);
  },
  [methods(`${NAMES} ${ANNOTATING}`)](call, wire) {
    const models = wire.rowsIn(call.receiver);
    const args = models.length === 0 ? [] : call.spelledName.startsWith("date") ? [call.arg(0)] : call.args;
    if (words(NAMES).includes(call.spelledName)) nameStrings(args, models, wire);
    if (call.spelledName !== "aggregate")
      for (const name of call.keywords) wire.field({ name, kind: "definition", at: call }, []);
    nameInExpressions(call, models, wire);
  },
  "<any>.{save,asave,refresh_from_db}"(call, wire) {
    const names = call.arg("update_fields", "fields");
    if (names.exists) nameStrings([names], wire.classesOf(call.receiver).filter(isModel), wire);
  },
  "<any>.bulk_update": (call, wire) => nameStrings([call.arg(1, "fields")], wire.rowsIn(call.receiver), wire),
  "django.shortcuts.{get_object_or_404,get_list_or_404,aget_object_or_404}"(call, wire) {
    const source = call.arg(0, "klass");
    const models = source.kind === "class" && isModel(source) ? source.definitions : wire.rowsIn(source);
    nameKeywords(call, models, wire);
    nameInExpressions(call, models, wire);
  },
  "django.**.models.**.{Index,UniqueConstraint,CheckConstraint}"(call, wire) {
    const models = call.caller.parent.parent.each.filter(isModel);
    nameStrings([call.arg("fields"), call.arg("include")], models, wire);
    nameInExpressions(call, models, wire);
  },
};

export const fieldSubclasses: Framework["subclasses"] = {
  [MODEL](model, wire) {
    const meta = model.members.find(({ name }) => name === "Meta");
    if (meta) nameInOptions(meta, "ordering unique_together index_together get_latest_by", [model], wire);
  },
  [FORM](form, wire) {
    const meta = form.members.find(({ name }) => name === "Meta");
    if (meta) nameInOptions(meta, "fields exclude read_only_fields", meta.get("model").definitions, wire, form);
  },
  "django.contrib.admin.**.{*Admin,*Inline}"(admin, wire) {
    const registered = admin.annotations("django.contrib.admin.**.register").flatMap(({ args }) => args);
    nameInAdmin(admin, [...registered, admin.own("model")], wire);
  },
  "django.views.**.*View": (view, wire) => nameInOptions(view, "fields ordering", view.own("model").definitions, wire),
};

function isModel(type: Value): boolean {
  return type.is(MODEL);
}

export function nameInAdmin(admin: Value, models: Value[], wire: Wire): void {
  const known = models.flatMap(({ definitions }) => definitions);
  if (admin.file === wire.file) nameInOptions(admin, ADMIN_OPTIONS, known, wire, admin);
}

/** @param beside a class whose own members the strings may name as well, as may the model's methods */
function nameInOptions(holder: Value, options: string, models: Value[], wire: Wire, beside?: Value): void {
  for (const option of holder.members.filter(({ name }) => words(options).includes(name)))
    for (const at of stringsIn(option.held)) {
      const name = at.baseText!.replace(/^\W/, "");
      const isOwn =
        beside?.member(name).exists || (beside && models.some((each) => each.member(name).kind === "function"));
      follow(models, { name, kind: "string", at, from: holder, mayBeMissing: isOwn }, wire);
    }
}

function stringsIn(value: Value, depth = 0): Value[] {
  if (value.isList) return depth > 2 ? [] : value.items.flatMap((item) => stringsIn(item, depth + 1));
  return value.each.filter(({ baseText }) => /^\W?\w+$/.test(baseText ?? ""));
}

function nameStrings(values: Value[], models: Value[], wire: Wire): void {
  if (models.length === 0) return;
  for (const at of values.flatMap((value) => stringsIn(value)))
    follow(models, { name: at.baseText!.replace(/^\W/, ""), kind: "string", at }, wire);
}

function nameKeywords(call: Call, models: Value[], wire: Wire): void {
  for (const name of call.keywords)
    if (!OPTIONS.has(name) && (models.length > 0 || name.includes("__")))
      follow(models, { name, kind: "keyword", at: call, keyword: name }, wire);
}

/** `Q`, `F`, aggregates and functions speak of the model whose query they are written in. */
function nameInExpressions(call: Call, models: Value[], wire: Wire, depth = 0): void {
  if (models.length === 0 || depth > 6) return;
  for (const inner of call.nested) {
    const { name, callee } = inner;
    if (!/^[A-Z]/.test(name) || !callee.is(EXPRESSION) || NO_FIELD_FIRST.test(name)) continue;
    if (name === "Q" || name === "When") nameKeywords(inner, models, wire);
    else nameStrings(/^(?:Coalesce|Concat|Greatest|Least)$/.test(name) ? inner.args : [inner.arg(0)], models, wire);
    if (name !== "Prefetch") nameInExpressions(inner, models, wire, depth + 1);
  }
}

/** Each part of `harbour__town__name__iexact` is a field of where the one before leads, until one is no relation. */
function follow(models: Value[], written: FieldName, wire: Wire): void {
  let offset = 0;
  for (const part of written.name.split("__")) {
    if (part === "") return;
    const fields = models.flatMap((model) => fieldOf(model, part));
    const back = fields.length > 0 ? [] : models.flatMap((model) => rowsBehind(model, part, wire));
    if (back.length === 0) wire.field({ ...written, name: part, offset }, models, fields);
    if (back.length + fields.length === 0 && part.endsWith("_id"))
      wire.field({ ...written, name: part.slice(0, -"_id".length), offset }, models);
    models = [...back, ...fields.flatMap(({ held }) => held.madeBy(RELATION)).flatMap((call) => relatedBy(call, wire))];
    if (models.length === 0) return;
    offset += part.length + "__".length;
  }
}

function fieldOf(model: Value, name: string): Value[] {
  const [field] = [name, name.replace(/_id$/, "")]
    .flatMap((each) => model.member(each).each)
    .filter(({ kind, id }) => kind === "variable" && id !== undefined);
  return field ? [field] : [];
}
