/** What Nuxt and the unplugin packages import unasked. Their configuration is code, so the usual folders are assumed. */
import type { AutoImports, ProjectView } from "../../language";
import { folderOf, join } from "../../support/paths";
import { DEFAULT_EXPORT } from "../traits";
import { dependentOn, NUXT_CONFIGS, nuxtRootOf } from "./conventions";
import { globalTypes } from "./global-types";

/** From the root of an application or a layer. */
const FOR_PAGES = /^(?:(?:app|src)\/)?(?:composables|utils|stores?)\/|^shared\/(?:utils|types)\//;
const FOR_SERVER = /^(?:src\/)?(?:server\/utils|shared\/(?:utils|types))\//;
const SERVER = /^(?:src\/)?server\//;
const COMPONENTS = /(?:^|\/)components\//;
const MACROS =
  /^(?:define(?:Props|Emits|Expose|Options|Slots|Model)|withDefaults|\$(?:state|derived|effect|props|bindable|inspect|host|t|emit))$/;
const BUILT_IN = new Set(
  `ref shallowRef computed reactive shallowReactive readonly toRef toRefs toValue toRaw unref isRef markRaw watch
  watchEffect nextTick provide inject h onMounted onUnmounted onBeforeMount onBeforeUnmount onUpdated onActivated
  onDeactivated onScopeDispose useSlots useAttrs useTemplateRef defineComponent defineAsyncComponent defineStore
  storeToRefs useRoute useRouter useState useFetch useLazyFetch useAsyncData useLazyAsyncData useHead useSeoMeta useCookie
  useNuxtApp useRuntimeConfig useAppConfig navigateTo createError definePageMeta defineNuxtConfig defineNuxtPlugin
  defineNuxtRouteMiddleware defineEventHandler eventHandler getQuery getRouterParam readBody $fetch useI18n`.split(
    /\s+/,
  ),
);

/** The name under which a component is offered to markup that does not import it. No identifier can be spelled so. */
export function tagName(component: string): string {
  return `<${component}>`;
}

export function autoImports(
  name: string,
  file: string,
  project: ProjectView,
  declaring: (name: string) => readonly string[],
): AutoImports {
  if (MACROS.test(name) && /\.(?:vue|svelte)(?:\.\w+)?$/.test(file)) return "external";
  const isTag = name.startsWith("<");
  const folder = folderOf(file);
  const nuxt = nuxtRootOf(folder, project);
  const root = nuxt ?? dependentOn([isTag ? "unplugin-vue-components" : "unplugin-auto-import"], folder, project);
  // Where nothing else has its name, a component can show itself.
  const itself = isTag && declaring(name).includes(file) ? [{ file, name }] : undefined;
  // A component of that name may be registered in a way that is not seen.
  if (root === undefined)
    return itself ?? (isTag && declaring(name).length === 0 ? "external" : globalTypes(name, file, declaring));

  const offered = isTag ? COMPONENTS : SERVER.test(below(root, file)) ? FOR_SERVER : FOR_PAGES;
  const homeOf = (path: string): string => (nuxt === undefined ? root : (nuxtRootOf(folderOf(path), project) ?? root));
  const isOffered = (path: string): boolean => isInside(homeOf(path), path) && offered.test(below(homeOf(path), path));
  const byDefault = isTag ? [] : filesNamedAfter(name, project);
  const found = [
    ...declaring(name).map((path) => ({ file: path, name })),
    ...byDefault.map((path) => ({ file: path, name: DEFAULT_EXPORT })),
  ].filter((each) => each.file !== file && isOffered(each.file));
  const own = found.filter((each) => homeOf(each.file) === root);
  const ofLayers = found.filter((each) => mayShare(root, homeOf(each.file), project));
  if (own.length + ofLayers.length > 0) return own.length > 0 ? own : ofLayers;
  return itself ?? (isTag || BUILT_IN.has(name) ? "external" : globalTypes(name, file, declaring));
}

function filesNamedAfter(name: string, project: ProjectView): string[] {
  const stems = new Set([name, name.replace(/\B[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)]);
  return [...stems].flatMap((stem) => [...project.filesNamed(`${stem}.ts`), ...project.filesNamed(`${stem}.js`)]);
}

/** An application and its layers see each other's names. Two applications side by side do not. */
function mayShare(root: string, other: string, project: ProjectView): boolean {
  const isLayer = (folder: string): boolean =>
    /(?:^|\/)(?:layers?|base|shared|packages)(?:\/|$)/.test(folder) &&
    NUXT_CONFIGS.some((name) => project.hasFile(join(folder, name)));
  return isLayer(other) || (isLayer(root) && isInside(other, root));
}

function isInside(folder: string, path: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

function below(folder: string, path: string): string {
  return folder === "" ? path : path.slice(folder.length + 1);
}
