/**
 * Code is alive when a chain of links leads to it from a root, so a group that only calls itself is dead. A link is an
 * edge, an import, or any place that spells the name and could not be judged: a wrong "dead" gets code deleted, and a
 * wrong "alive" costs nothing. Rejected: counting names, which calls every handler dead and every namesake alive.
 */
import type { Project } from "../graph/project";
import { appendTo, groupBy } from "../model/collections";
import { type Link, Links } from "./links";
import { type Mention, mentionsOf } from "./mentions";
import { type Root, rootsOf } from "./roots";
import { Survey } from "./survey";

export interface Life {
  /** The symbol that keeps it alive. A root has none. */
  from?: string;
  /** What that one does to it, or why it is a root. */
  how: string;
  /** In the file of `from`. */
  line?: number;
  onlyTested: boolean;
}

export interface Liveness {
  survey: Survey;
  lives: ReadonlyMap<string, Life>;
}

const known = new WeakMap<Project, { keys: unknown[]; liveness: Promise<Liveness> }>();

export function livenessOf(project: Project): Promise<Liveness> {
  const keys = [project.graph.revision, project.runtime.summary(), project.config, project.unread.files()];
  const last = known.get(project);
  if (last?.keys.every((key, index) => key === keys[index])) return last.liveness;
  const liveness = findLiveness(project);
  known.set(project, { keys, liveness });
  if (!last) forgetOnceIdle(new WeakRef(project));
  return liveness;
}

async function findLiveness(project: Project): Promise<Liveness> {
  const survey = new Survey(project);
  const links = new Links(survey);
  const lives = new Map<string, Life>();
  const isInTests = (id: string): boolean => survey.files.get(survey.symbols.get(id)!.file)!.isTest;
  const waitingForParent = new Map<string, [string | undefined, Link][]>();
  let mentions = new Map<string | undefined, Mention[]>();
  let onlyTested = false;

  const spread = (steps: [from: string | undefined, link: Link][]): void => {
    for (const [from, link] of steps) {
      const symbol = survey.symbols.get(link.to);
      if (!symbol || lives.has(link.to) || (!onlyTested && isInTests(link.to))) continue;
      const around = survey.symbols.get(symbol.parent ?? "");
      if (around && (around.kind === "module" ? link.needsFile : link.needsClass) && !lives.has(around.id)) {
        appendTo(waitingForParent, around.id, [from, link]);
        continue;
      }
      lives.set(link.to, { from, how: link.how, line: link.line, onlyTested });
      for (const next of [...links.from(symbol), ...(mentions.get(link.to) ?? [])]) steps.push([link.to, next]);
      for (const waiting of waitingForParent.get(link.to) ?? []) steps.push(waiting);
    }
  };
  const start = (roots: readonly Root[]): void => spread(roots.map(({ id, why }) => [undefined, { to: id, how: why }]));

  start(await rootsOf(survey));
  start(seenWithoutCaller(survey, isInTests));
  // Only what no edge reaches is looked for by name, so that a chain is made of edges wherever one can be.
  const unreached = [...survey.symbols.values()].filter(({ id }) => !lives.has(id) && !isInTests(id));
  const found = mentionsOf(survey, unreached);
  mentions = groupBy(found, ({ from }) => from);
  const outside = ({ file, line, how, to }: Mention): Link => ({
    to,
    how: `may be used by ${file}:${line}, which ${how.replace(/, which may mean$/, "")}`,
    needsClass: true,
  });
  spread(
    found.flatMap((each): [string | undefined, Link][] =>
      each.from === undefined ? [[undefined, outside(each)]] : lives.has(each.from) ? [[each.from, each]] : [],
    ),
  );

  onlyTested = true;
  start([...survey.symbols.keys()].filter(isInTests).map((id) => ({ id, why: "is test code" })));
  start(
    [...survey.symbols.keys()].filter((id) => project.runtime.hasRun(id)).map((id) => ({ id, why: "ran in a trace" })),
  );
  return { survey, lives };
}

/** What a library called while the tests ran, it will call in earnest too. */
function seenWithoutCaller({ project: { runtime }, symbols }: Survey, isInTests: (id: string) => boolean): Root[] {
  return [...symbols.values()].flatMap(({ id, kind }) => {
    if ((kind !== "function" && kind !== "method") || !runtime.hasRun(id)) return [];
    const calls = runtime.callsTo(id);
    const isFromOutside = calls.length === 0 || calls.some(({ from, indirect }) => indirect && isInTests(from));
    return isFromOutside ? { id, why: "was called by outside code in a trace" } : [];
  });
}

/** A side of a comparison must not be kept until then. */
function forgetOnceIdle(project: WeakRef<Project>): void {
  project.deref()!.onceIdle(() => known.delete(project.deref()!));
}
