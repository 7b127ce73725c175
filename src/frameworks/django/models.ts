/** What the ORM gives: managers and querysets of a model, the far end of a relation, and the way back. */
import type { Call, Finder, Value } from "../framework";
import { holding, instanceOf, type KnownBase, methodGiving, type Outcome, type Summary } from "../summary";

export const RELATION = "django.**.models.**.{ForeignKey,OneToOneField,ManyToManyField}";
export const MODEL =
  "{django,mptt,polymorphic,model_utils,django_extensions}.**.{*Model,AbstractUser,AbstractBaseUser}";
const MANAGER = "django.**.{*Manager,QuerySet}";
const CHAINING =
  "all filter exclude annotate alias order_by reverse distinct none union intersection difference select_related " +
  "prefetch_related extra defer only using select_for_update raw get_queryset db_manager";

const MODEL_MEMBERS =
  /^(?:_.*|pk|id|objects|a?(?:save|delete|refresh_from_db)|save_base|(?:full_)?clean|clean_fields|validate_\w+|from_db|check|get_(?:deferred_fields|constraints|(?:next|previous)_\w+)|serializable_value|DoesNotExist|MultipleObjectsReturned|\w+_set)$/;
const USER_MEMBERS =
  /^(?:password|last_login|username|(?:first|last)_name|email|date_joined|groups|user_permissions|is_\w+|(?:get|set|has|a?check)_\w+|email_user|natural_key|[A-Z_]+)$/;
const MODEL_BASE: KnownBase = {
  has: (name) => MODEL_MEMBERS.test(name),
  isModel: true,
  refusesKeywords: true,
  fieldBehind: (name) => /^(?:get_(\w+)_display|(\w+)_id)$/.exec(name)?.slice(1).join(""),
};

export const modelSummary: Summary = {
  bases: {
    "django.**.models.**.Model": MODEL_BASE,
    "django.contrib.auth.**.{AbstractUser,AbstractBaseUser,PermissionsMixin}": {
      ...MODEL_BASE,
      has: (name) => MODEL_MEMBERS.test(name) || USER_MEMBERS.test(name),
    },
    "django.db.models.**.{Text,Integer,}Choices": {
      has: (name) => /^(?:_.*|choices|(?:label|name|value)s?)$/.test(name),
    },
  },
  containers: {
    QuerySet: {
      itself: CHAINING,
      item: "get first last create latest earliest create_user create_superuser get_by_natural_key",
      awaitedItem: "aget afirst alast acreate alatest aearliest",
      itemFirst: "get_or_create update_or_create",
      items: "iterator aiterator bulk_create",
    },
  },
  types: { "django.db.models.**.{QuerySet,Manager}": "QuerySet" },
  results: {
    [RELATION](call, find) {
      const related = relatedBy(call, find).map(instanceOf);
      return call.name === "ManyToManyField" ? holding("QuerySet", related) : related;
    },
    "django.shortcuts.get_object_or_404": (call) => rowsOf(call.arg(0, "klass")),
    "django.shortcuts.get_list_or_404": (call) => holding("QuerySet", rowsOf(call.arg(0, "klass"))),
    "django.contrib.auth.get_user_model": (_, find) => userModels(find),
    "django.contrib.auth.{authenticate,get_user}": (_, find) => userModels(find).map(instanceOf),
    "django.apps.**.apps.get_model": (call, find) =>
      modelsNamed(call.args.map(({ text }) => text).join("."), call.caller, find),
    "django.**.QuerySet.as_manager": (call) => instanceOf(call.receiver),
    "django.**.Manager.from_queryset": (call) => [call.receiver, call.arg(0)],
  },
  values: {
    "{<parameter>,**.HttpRequest(),**.Request(),**View().request,**ViewSet().request}.user": (user, find) =>
      user.is("<parameter>.user") && user.owner.name !== "request" ? undefined : userModels(find).map(instanceOf),
  },
  members: {
    [MODEL](type, name, find) {
      const own = type.own(name);
      if (own.exists) return own.is(`${MANAGER}{,.*}(){,()}`) ? holding("QuerySet", instanceOf(type)) : undefined;
      if (/^(?:objects|_default_manager|_base_manager)$/.test(name)) return holding("QuerySet", instanceOf(type));
      return relationsBack(type, name, find);
    },
    [MANAGER]: (type, name) =>
      CHAINING.split(" ").includes(name) && type.is("**.QuerySet") ? methodGiving(instanceOf(type)) : undefined,
    "{django.forms.**.ModelForm,rest_framework.serializers.*ModelSerializer}"(type, name) {
      const model = instanceOf(type.own("Meta").own("model"));
      return name === "instance" ? model : name === "save" ? methodGiving(model) : undefined;
    },
    "{django.views.**.*View,rest_framework.**.{*View,*ViewSet}}"(type, name) {
      const rows = [instanceOf(type.own("model")), { itemOf: type.member("queryset") }];
      if (name === "get_serializer") return methodGiving(instanceOf(type.own("serializer_class")));
      if (name === "get_form") return methodGiving(instanceOf(type.own("form_class")));
      if (name === "get_queryset") return methodGiving(holding("QuerySet", rows));
      return name === "object" ? rows : name === "get_object" ? methodGiving(rows) : undefined;
    },
  },
};

/** By default an application's label is the name of its folder. */
export function appOf({ file }: Value): string {
  return file
    .replace(/\/models\/.*$|\/?[^/]*$/, "")
    .split("/")
    .at(-1)!;
}

/** For an argument that is a model or a queryset. */
function rowsOf(source: Value): Outcome {
  return source.kind === "class" && source.is(MODEL) ? instanceOf(source) : { itemOf: source };
}

function userModels(find: Finder): Value[] {
  return ["AbstractUser", "AbstractBaseUser"].flatMap((base) => find.classesExtending(base));
}

function modelsNamed(label: string, near: Value, find: Finder): Value[] {
  if (label.includes("AUTH_USER_MODEL")) return userModels(find);
  const [name, app = appOf(near)] = label.split(".").reverse();
  const models = find.classesNamed(name!).filter((type) => type.is(MODEL));
  const inApp = models.filter((type) => appOf(type) === app);
  return inApp.length > 0 ? inApp : models;
}

export function relatedBy(relation: Call, find: Finder): Value[] {
  const to = relation.arg(0, "to");
  if (to.is("django.contrib.auth.get_user_model()")) return userModels(find);
  if (to.text === undefined) return to.definitions;
  return to.text === "self" ? [relation.caller.parent] : modelsNamed(to.text, relation.caller, find);
}

/** The models that a query reaches by going back along a relation: `boat` in `filter(boat__name=…)`. */
export function rowsBehind(type: Value, name: string, find: Finder): Value[] {
  return [name, `${name}_set`].flatMap((each) => relationsTo(type, each, find)).map(({ caller }) => caller.parent);
}

function relationsBack(type: Value, name: string, find: Finder): Outcome {
  return relationsTo(type, name, find).map((relation) => {
    const row = instanceOf(relation.caller.parent);
    return relation.name === "OneToOneField" ? row : holding("QuerySet", row);
  });
}

/** `harbour.boat_set`, or what a relation's `related_name` says. */
function relationsTo(type: Value, name: string, find: Finder): Call[] {
  const unnamed = find
    .classesNamed(name.replace(/_set$/, ""))
    .flatMap((model) => model.members.flatMap(({ held }) => held.madeBy(RELATION)))
    .filter((call) => !call.arg("related_name").exists && (call.name === "OneToOneField") !== name.endsWith("_set"));
  return [...find.callsWith("related_name", name).filter(({ callee }) => callee.is(RELATION)), ...unnamed].filter(
    (relation) => relatedBy(relation, find).some((model) => type.lineage.some(({ id }) => id === model.id)),
  );
}
