/** What a change breaks among the things that frameworks join by a key: URLs, their names, settings, dotted paths. */
import type { Comparison } from "../changes/comparison";
import { titleOf } from "../graph/entry-points";
import type { Channel } from "../model/channels";
import { appendTo, groupBy } from "../model/collections";
import type { EntryPoint, KeyUse } from "../model/wiring";
import { counted } from "../model/wording";
import type { Change } from "./change";
import { breakage, type FindingEvidence, type GraphFinding } from "./finding";
import { describeTemplateKey, doubtOfTemplate } from "./templates";

const KEY_NAMES: Partial<Record<Channel, string>> = {
  "route-name": "The URL name",
  setting: "The setting",
  "dotted-name": "The dotted path",
  template: "The template",
  task: "The task",
  command: "The command",
};
/** Nothing marks a guard as one of authentication but what people call it. */
const GUARDS_ACCESS =
  /auth(?!or(?!i))|log(?:ged)?_?in|sign(?:ed)?_?in|permission|current_?\w*user|superuser|staff|admin|role|token|jwt|bearer|api_?key|csrf|session|guard|protect|secur|access|scope|passport/i;
const MAX_ROUTES_SHOWN = 3;

/** The uses of a key that something provided before the change, and that nothing provides now. */
export function lostKeys({ before, after }: Comparison, change: Change): GraphFinding[] {
  const keyOf = ({ channel, method, key }: KeyUse): string => `${channel} ${method} ${key}`;
  const provided = groupBy(
    before.graph.keyUses().filter(({ isProvided }) => isProvided),
    keyOf,
  );
  const unsettled = after.graph.entryPoints().some(({ path }) => path?.includes("{?}"));
  return after.graph.keyUses().flatMap((use) => {
    const { channel, key, method, file, line } = use;
    // What one service provided, another's use of the same key never had.
    const earlier = use.isProvided
      ? undefined
      : provided
          .get(keyOf(use))
          ?.find((each) => each.file === change.pathBefore(file) || change.isChangedLine(file, line));
    // An event may well have no listener.
    if (!earlier || (channel !== "http" && !KEY_NAMES[channel])) return [];
    const providers = earlier.targets.flatMap((id) => before.graph.symbol(id) ?? []);
    const evidence = providers.map(({ id, file: path, line: at }): FindingEvidence => ({
      file: path,
      line: at || 1,
      note: `${id} provided it here`,
      before: true,
    }));
    if (channel !== "http")
      return breakage(
        "removed_symbol",
        {
          file,
          line,
          evidence,
          message: `${channel === "template" ? describeTemplateKey(key) : `${KEY_NAMES[channel]} \`${key}\``} is still used, and nothing provides it any more.`,
        },
        channel === "template" ? doubtOfTemplate(key, change) : undefined,
      );

    const isCertain = before.graph
      .edgesFrom(earlier.from, "calls")
      .some((edge) => edge.line === earlier.line && earlier.targets.includes(edge.to) && edge.evidence === "exact");
    const doubt = !isCertain
      ? "not all of the URL is known"
      : unsettled
        ? "the source does not settle the paths of some routes"
        : change.isChangedLine(file, line) && after.graph.file(file)!.isTest
          ? "the test may expect that"
          : undefined;
    const message = `\`${method} ${key}\` is still requested, and no route serves it any more.`;
    return breakage("removed_symbol", { file, line, message, evidence }, doubt);
  });
}

/** One finding for each middleware, dependency or decorator that routes no longer run. */
export function lostGuards({ before, after }: Comparison, change: Change): GraphFinding[] {
  const routes = after.graph
    .entryPoints()
    .filter(({ path, file }) => path !== undefined && !after.graph.file(file)!.isTest);
  const [byId, byHandler] = [
    groupBy(routes, ({ id }) => id),
    groupBy(routes, ({ method, handler }) => `${method} ${handler}`),
  ];
  const losers = new Map<string, EntryPoint[]>();
  for (const { id, method, handler, through = [] } of before.graph.entryPoints()) {
    const [route, ...rivals] = byId.get(id) ?? byHandler.get(`${method} ${change.idAfter(handler)}`) ?? [];
    if (!route || rivals.length > 0) continue;
    for (const guard of through) if (!route.through?.includes(change.idAfter(guard))) appendTo(losers, guard, route);
  }
  return [...losers].map(([guard, lost]) => {
    const name = guard.split("::").at(-1)!.replaceAll("()", "");
    const titles = lost.slice(0, MAX_ROUTES_SHOWN).map((route) => `\`${titleOf(route)}\``);
    const others = lost.length > titles.length ? ` and ${counted(lost.length - titles.length, "other route")}` : "";
    const guardsAccess = [
      name,
      ...before.graph
        .edgesFrom(guard, "calls")
        .flatMap(({ to, channel }) => (channel === "injection" ? to.split("::").at(-1)! : [])),
    ].some((each) => GUARDS_ACCESS.test(each));
    const { file, line } = lost[0]!;
    return {
      kind: "lost_guard",
      severity: guardsAccess ? "warning" : "note",
      file,
      line,
      message: `${titles.join(", ")}${others} no longer ${lost.length === 1 ? "runs" : "run"} \`${name}\`${guardsAccess ? ", which looks like a check of authentication or access" : ""}.`,
      evidence: lost.slice(0, MAX_ROUTES_SHOWN).map((route) => ({
        file: route.file,
        line: route.line,
        note: `${titleOf(route)} now runs ${route.through?.length ? route.through.join(", ") : "nothing"} around its handler`,
      })),
    };
  });
}
