import type { Project } from "../graph/project";
import { unreadFrameworkWarnings } from "../graph/unread-frameworks";
import { packagingOf } from "../languages/packaging";
import { isLoadable } from "../languages/registry";
import { compareText, groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { counted } from "../model/wording";
import { dependencyProblems } from "./dependencies";
import { deadFields } from "./fields";
import { type Life, livenessOf } from "./liveness";
import { unusedTemplates } from "./templates";

export const DEAD_KINDS = [
  "function",
  "method",
  "class",
  "variable",
  "field",
  "module",
  "template",
  "unused_dependency",
  "undeclared_dependency",
] as const;

export interface DeadItem {
  id: string;
  kind: (typeof DEAD_KINDS)[number];
  file: string;
  line: number;
  why: string;
}

export interface DeadCode {
  /** By file and line. */
  items: DeadItem[];
  warnings: string[];
}

const MAX_USERS_SHOWN = 2;

/** What nothing reaches, or with `onlyTested` what only tests do. */
export async function findDeadCode(project: Project, onlyTested = false): Promise<DeadCode> {
  const liveness = await livenessOf(project);
  const { survey, lives } = liveness;
  const isListed = ({ id, file, kind }: GraphSymbol): boolean =>
    kind !== "route" &&
    !survey.files.get(file)!.isTest &&
    (onlyTested ? lives.get(id)?.onlyTested === true : !lives.has(id));
  // An empty file of a package is there to make it one.
  const isEmpty = ({ id, kind }: GraphSymbol): boolean =>
    kind === "module" && !survey.children.has(id) && project.graph.importsIn(id).length === 0;
  const symbols = [...survey.symbols.values()].filter((symbol) => isListed(symbol) && !isEmpty(symbol));
  const whyDead = ({ id, kind, parent }: GraphSymbol): string => {
    const users =
      kind === "module"
        ? project.graph.importersOf(id).map(({ file }) => file)
        : project.graph
            .edgesTo(id)
            .flatMap(({ from, channel }) => (from === id || (from === parent && channel) ? [] : from));
    const distinct = [...new Set(users)].filter((user) => !lives.has(user));
    const others =
      distinct.length > MAX_USERS_SHOWN ? ` and ${counted(distinct.length - MAX_USERS_SHOWN, "other")}` : "";
    const verb = kind === "module" ? "imports" : "uses";
    return distinct.length === 0
      ? `nothing ${verb} it`
      : `only dead code ${verb} it: ${distinct.slice(0, MAX_USERS_SHOWN).join(", ")}${others}`;
  };
  const items = symbols.map((symbol): DeadItem => {
    const { id, kind, file, line } = symbol;
    const why = onlyTested ? `only tests reach it, such as ${chainTo(lives, id)[0]!.id}` : whyDead(symbol);
    return { id, kind: kind as DeadItem["kind"], file, line: Math.max(1, line), why };
  });
  for (const { id, file, line } of onlyTested ? [] : deadFields(liveness))
    items.push({ id, kind: "field", file, line, why: "nothing else spells its name" });
  if (!onlyTested) items.push(...unusedTemplates(survey), ...dependencyProblems(survey));

  const unjudged = groupBy(
    [...survey.files.values()].filter(({ path }) => !packagingOf(path) && isLoadable(path)),
    ({ language }) => language,
  );
  const warnings = unjudged.size > 0 ? [`Dead code is not judged in ${[...unjudged.keys()].join(", ")}.`] : [];
  const judgedImports = survey.imports.filter(({ file }) => packagingOf(file));
  warnings.push(...unreadFrameworkWarnings(project.graph, judgedImports, "code that only it starts may be listed"));
  return { items: items.sort((a, b) => compareText(a.file, b.file) || a.line - b.line), warnings };
}

/** Leaves out what lies inside another item. */
export function outermost({ graph }: Project, items: readonly DeadItem[]): DeadItem[] {
  const ids = new Set(items.map(({ id }) => id));
  return items.filter(({ id }) => !ids.has(graph.symbol(id)?.parent ?? ""));
}

/** From a root to the symbol. Empty where it is dead. */
export function chainTo(lives: ReadonlyMap<string, Life>, id: string): (Life & { id: string })[] {
  const chain: (Life & { id: string })[] = [];
  for (let at: string | undefined = id; at !== undefined && lives.has(at); at = lives.get(at)!.from)
    chain.push({ ...lives.get(at)!, id: at });
  return chain.reverse();
}
