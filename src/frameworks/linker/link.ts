/**
 * Joins what all files provide, mount and consume. It is a pure function of their wiring, which is small beside their
 * code, so it runs whole whenever any of that changes, and an update cannot differ from a rebuild.
 */
import { appendTo, compareText, groupBy } from "../../model/collections";
import type { StaticEdge } from "../../model/graph";
import {
  ANY_METHOD,
  type FileWiring,
  HOLE,
  type KeyUse,
  type Links,
  PLACEHOLDER,
  type ProvisionRecord,
  type UseRecord,
  VISIT,
  type WiringPlace,
} from "../../model/wiring";
import { Mounts } from "./mounts";
import { placeRoutes, type PlacedRoute } from "./routes";
import { UrlIndex } from "./url-index";

interface Provider {
  target?: string;
  file: string;
  method?: string;
}

/** Settings may be made of other settings, this many deep. */
const MAX_SETTING_DEPTH = 4;
const MIN_KNOWN_LENGTH = 4;

export function link(wirings: ReadonlyMap<string, FileWiring>): Links {
  const files = [...wirings].sort(([a], [b]) => compareText(a, b));
  const all = <K extends Exclude<keyof FileWiring, "isTest">>(part: K): FileWiring[K] =>
    files.flatMap(([, wiring]): unknown[] => wiring[part]) as FileWiring[K];
  const isTest = (file: string): boolean => wirings.get(file)?.isTest === true;
  const provisions = groupBy(all("provisions"), ({ channel, key }) => `${channel} ${key}`);
  const filled = (text: string, { file }: WiringPlace): string =>
    withSettings(text, (key) => nearestTo(file, (provisions.get(key) ?? []).map(withFile), isTest));

  // A test may mount the project's router in an application of its own, which is not where it is served.
  const mounts = all("mounts").map((mount) => ({ ...mount, prefix: filled(mount.prefix, mount.at) }));
  const mountedInEarnest = new Set(
    mounts.filter(({ at, fallback }) => !isTest(at.file) && !fallback).map(({ child }) => child),
  );
  const { routes, symbols, entries, edges, routesWithBody } = placeRoutes(
    all("routes").map((route) => ({ ...route, path: filled(route.path, route.at) })),
    new Mounts(
      mounts.filter(({ at, child }) => !isTest(at.file) || !mountedInEarnest.has(child)),
      all("guards"),
    ),
    wirings,
  );

  const named = new Map<string, PlacedRoute[]>();
  for (const route of routes) if (route.name !== undefined) appendTo(named, route.name, route);
  let templates: ProvisionRecord[] | undefined;
  const urls = new UrlIndex(routes);
  const providersOf = ({
    channel,
    key,
    method = ANY_METHOD,
    found,
    at,
  }: UseRecord): [Provider[], isSure: boolean] | undefined => {
    if (found !== undefined)
      return [found ? [{ file: at.file }, ...found.map((target) => ({ target, file: at.file }))] : [], true];
    if (channel === "http") {
      const url = filled(key, at);
      const name = [...url.matchAll(PLACEHOLDER)][0]?.[2];
      if (name !== undefined) return [servingMethod(named.get(name) ?? [], method), true];
      // An application's pages and its API often share paths.
      const accepts = ({ file, isPage }: PlacedRoute): boolean =>
        (isTest(at.file) || !isTest(file)) && (method === VISIT || !isPage);
      const served = urls.find(method === VISIT ? "GET" : method, url, accepts, !isTest(at.file));
      return served && [served.routes, served.isSure];
    }
    if (key.includes(HOLE)) {
      const fitting =
        channel === "template"
          ? fittingTemplates(key, (templates ??= all("provisions").filter((each) => each.channel === channel)))
          : [];
      return fitting.length > 0 ? [fitting.map(withFile), false] : undefined;
    }
    const provided = (provisions.get(`${channel} ${key}`) ?? []).map(withFile);
    return [channel === "route-name" ? [...provided, ...(named.get(key) ?? [])] : provided, true];
  };

  const uses: KeyUse[] = [];
  const spotOf = ({ at }: { at: WiringPlace }): string => `${at.file} ${at.line} ${at.column}`;
  const understood = new Set([...all("routes"), ...all("uses").filter(({ seeming }) => !seeming)].map(spotOf));
  for (const use of all("uses")) {
    const [providers, isSure] = providersOf(use) ?? [];
    if (
      !providers ||
      (use.seeming && (providers.length === 0 || (use.channel === "http" && understood.has(spotOf(use)))))
    )
      continue;
    const { channel, key, method, kind, at } = use;
    const { file, line, column } = at;
    const visible = providers.filter((each) => isTest(file) || !isTest(each.file));
    // A test means its own application. Anything else may well call another.
    const meant = isTest(file) && channel === "http" ? nearestTo(file, visible, isTest) : visible;
    const targets = [...new Set(meant.flatMap(({ target }) => target ?? []))];
    const evidence = isSure && targets.length === 1 ? "exact" : "possible";
    const around = at.within?.map((body) => routesWithBody.get(`${body} ${file}`)).find(Boolean);
    for (const from of around ?? [at.from]) {
      const shown = filled(key, at).replace(PLACEHOLDER, "$2").replaceAll(HOLE, "{}");
      uses.push({ channel, key: shown, method, file, line, column, from, isProvided: meant.length > 0, targets });
      for (const to of targets) if (to !== from) edges.push({ kind, from, to, line, column, evidence, channel });
    }
  }

  const others = new Map(all("entries").map((entry) => [`${entry.kind} ${entry.id} ${entry.name}`, entry]));
  return {
    symbols,
    edges: distinct([...edges, ...all("edges")]),
    entries: [...entries, ...others.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line),
    uses,
  };
}

/** Those that a name with holes may mean, where more of it is known than its ending. */
function fittingTemplates(key: string, templates: readonly ProvisionRecord[]): ProvisionRecord[] {
  const [first = "", ...others] = key.split(HOLE);
  if (key.replace(/\.\w+$/, "").replaceAll(HOLE, "").length < MIN_KNOWN_LENGTH) return [];
  const fits = (name: string): boolean =>
    name.startsWith(first) &&
    name.endsWith(others.at(-1)!) &&
    others.every((part) => name.includes(part, first.length));
  return templates.filter((each) => fits(each.key) && !each.key.includes(" "));
}

function withFile(provision: ProvisionRecord): ProvisionRecord & { file: string } {
  return { ...provision, file: provision.at.file };
}

function withSettings(text: string, providersOf: (key: string) => { value?: string }[], depth = 0): string {
  return text.replace(PLACEHOLDER, (whole, channel: string, key: string) => {
    if (channel !== "setting") return whole;
    const value = providersOf(`${channel} ${key}`).find((each) => each.value !== undefined)?.value;
    return value === undefined || depth >= MAX_SETTING_DEPTH ? HOLE : withSettings(value, providersOf, depth + 1);
  });
}

function servingMethod(routes: PlacedRoute[], asked: string): PlacedRoute[] {
  const fitting = routes.filter(({ method }) => method === asked);
  return fitting.length > 0 ? fitting : routes;
}

/** Those that share the most folders with the file. What tests provide counts only for its own file, or as a last resort. */
function nearestTo<T extends { file: string }>(file: string, providers: T[], isTest: (file: string) => boolean): T[] {
  const folders = file.split("/").slice(0, -1);
  const nearness = providers.map((provider) => {
    if (isTest(provider.file)) return provider.file === file ? Infinity : -1;
    const own = provider.file.split("/");
    const parting = folders.findIndex((name, depth) => own[depth] !== name);
    return parting < 0 ? folders.length : parting;
  });
  const nearest = Math.max(...nearness);
  return providers.filter((_, index) => nearness[index] === nearest);
}

function distinct(edges: StaticEdge[]): StaticEdge[] {
  const seen = new Set<string>();
  return edges.filter(
    ({ kind, from, to, line, column }) => seen.size < seen.add([kind, from, to, line, column].join("\0")).size,
  );
}
