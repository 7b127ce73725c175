/** Vue, its router and Pinia. A ref counts as what it holds. Nuxt offers the same functions without an import. */
import type { Framework, Value, Wire } from "../framework";
import { declaredOr, type Outcome } from "../summary";
import { colonPath, defaultOf, itsArgument, loadedBy } from "../support/javascript";
import { textOr } from "../support/paths";

const VUE = "{vue.,#imports.,@vueuse/core.,}";
const SAME = `${VUE}{ref,shallowRef,reactive,shallowReactive,readonly,shallowReadonly,markRaw,toRaw,unref,toRefs}`;
const PINIA = "{pinia.,#imports.,}";
const MAX_NESTING = 12;

export const vue: Framework = {
  name: "vue",
  title: "Vue",
  family: "typescript",
  gives: { [`${VUE}defineAsyncComponent()`]: (made) => loadedComponent(itsArgument(made)) },
  summary: {
    results: {
      [SAME]: (call) => declaredOr(call, call.arg(0)),
      [`${VUE}{computed,toValue,toRef}`]: (call) => declaredOr(call, derivedBy(call.arg(0))),
      [`${VUE}{inject,useTemplateRef,defineModel,defineProps}`]: (call) => declaredOr(call, undefined),
      "{#imports.,#app.,}useState": (call) => declaredOr(call, { resultOf: call.args.at(-1) }),
      withDefaults: (call) => call.arg(0),
      [`${VUE}defineAsyncComponent`]: (call) => loadedComponent(call.arg(0)),
      [`${PINIA}defineStore`]: (call) => ({ methodGiving: storeOf(call.args.at(-1)) }),
      [`${PINIA}storeToRefs`]: (call) => call.arg(0),
    },
    types: {
      [`${VUE}{Ref,ShallowRef,ComputedRef,WritableComputedRef,MaybeRef,MaybeRefOrGetter,Reactive,UnwrapRef,UnwrapNestedRefs,ShallowReactive,DeepReadonly}`]:
        "",
    },
    supplied: {
      applies: (name) => name.startsWith("<"),
      give: (tag, _, find) =>
        find
          .callsNamed("component")
          .filter((call) => call.args.length === 2 && spelledAlike(call.arg(0).baseText ?? "", tag))
          .map((call) => call.arg(1)),
    },
  },
};

export const vueRouter: Framework = {
  name: "vue-router",
  title: "Vue Router",
  family: "typescript",
  packages: ["vue-router"],
  calls: {
    "{vue-router.createRouter,vue-router}": (call, wire) => addPages(call.arg(0).get("routes"), "", [], wire),
  },
};

function derivedBy(source: Value): Outcome {
  if (source.isRecordInPlace) return { resultOf: source.get("get") };
  return source.kind === "function" ? { resultOf: source } : undefined;
}

function storeOf(definition: Value | undefined): Outcome {
  if (!definition?.isRecordInPlace) return { resultOf: definition };
  return [
    definition.get("actions"),
    { alsoMembersOf: [definition.get("getters"), { resultOf: definition.get("state") }] },
  ];
}

function loadedComponent(given: Value | undefined): Value | undefined {
  return given && defaultOf(loadedBy(given.isRecordInPlace ? given.get("loader") : given));
}

function spelledAlike(a: string, b: string): boolean {
  const letters = (name: string): string => name.replace(/[<>-]/g, "").toLowerCase();
  return letters(a) === letters(b);
}

function addPages(routes: Value, above: string, guards: Value[], wire: Wire, depth = 0): void {
  for (const route of depth < MAX_NESTING ? routes.items : []) {
    const own = textOr(route.get("path"), "");
    const path = (own.startsWith("/") ? "" : above) + colonPath(own);
    const given = route.get("component").exists ? route.get("component") : route.get("components").get("default");
    const loaded = defaultOf(loadedBy(given));
    const handler = loaded.id === undefined ? given : loaded;
    const through = [...guards, ...route.get("beforeEnter").items];
    const children = route.get("children");
    if (handler.exists && !children.items.some((child) => child.get("path").text === ""))
      wire.route({ kind: "page", methods: ["GET"], path, handler, through, name: route.get("name").text });
    addPages(children, path, handler.exists ? [...through, handler] : through, wire, depth + 1);
  }
}
