import { posix } from "node:path";
import { type Cycle, explainCycle, findCycles } from "../architecture/cycles/find-cycles";
import { rankCuts, type RankedCut } from "../architecture/cycles/ranked-cuts";
import type { Project } from "../graph/project";
import { shortestEndings } from "../model/path-endings";
import { counted, formatNumber } from "../model/wording";
import { fileOfSymbol } from "../model/symbol-ids";
import type { Controls } from "./controls";
import { Drawing, labelOf } from "./drawing";
import { callEdge, guessNotes, sourceEdge } from "./edges";
import type { ViewContent } from "../model/views";

/** A cycle with more edges is a tangle when drawn whole. */
const MOST_EDGES_AT_FIRST = 16;
const MOST_CUTS_LISTED = 60;
const MOST_CYCLES_OFFERED = 50;
const MOST_NAMES = 3;

/** With a subject, only the cycle that it is part of. */
export function cyclesView(project: Project, controls: Controls, subject: string | undefined): ViewContent {
  const settings = project.config.config.checks.cycles;
  const scope = controls.choice("scope", "Between", { module: "Files", call: "Functions" }, settings.scope);
  const loose = { usual: "As configured", all: "Type-only and local too" };
  const withAll = scope === "module" && controls.choice("imports", "Imports", loose, "usual") === "all";
  const found = findCycles(project, {
    scope,
    provenance: scope === "call" ? controls.provenance(settings.provenance) : undefined,
    minSize: settings.min_size,
    includeTypeOnly: withAll || settings.include_type_only,
    includeDeferred: withAll || settings.include_deferred,
  });
  const own = found.cycles.filter(({ members }) => subject !== undefined && members.includes(subject));
  const [kind, member] = scope === "module" ? ["Import", "file"] : ["Call", "function"];
  const all = own.length > 0 ? own : found.cycles;
  const cycles = chosenCycles(controls, all, member);
  const isMatrix = controls.isMatrix(cycles.some(isTangled));
  const members = cycles.flatMap((cycle) => cycle.members);
  const endings = scope === "module" ? shortestEndings(members) : undefined;
  const nameOf = (id: string): string => endings?.get(id) ?? labelOf(project.graph.symbol(id)!);

  const drawing = new Drawing(project.graph);
  const rows: NonNullable<ViewContent["ranking"]>["rows"] = [];
  let cutCount = 0;
  const bands = cycles.map((cycle, index) => {
    const { breakAt } = explainCycle(cycle);
    cutCount += breakAt.length;
    // The ends of the cuts come first, in case not all the members can be drawn.
    const ranked = rankCuts(cycle, breakAt, MOST_CUTS_LISTED - rows.length);
    for (const id of [...ranked.flatMap(({ edge }) => [edge.from, edge.to]), ...cycle.members]) {
      const caption = scope === "module" ? `${posix.dirname(id)}/` : fileOfSymbol(id);
      drawing.addNode(id, { rank: index, caption, isSubject: id === subject });
      if (isMatrix && drawing.node(id)) drawing.node(id)!.label = nameOf(id);
    }
    const flags = new Map(breakAt.map((edge) => [edge, "cut here"]));
    for (const cut of ranked.filter(({ edge }) => drawing.node(edge.from) && drawing.node(edge.to))) {
      const { from, to } = cut.edge;
      rows.push({ from, to, text: describeCut(cut, member, nameOf) });
      if (breakAt.length > 1 || cycles.length > 1) flags.set(cut.edge, `cut ${rows.length}`);
    }
    for (const edge of cycle.edges) {
      const drawn = edge.call ? callEdge(project, edge.call) : sourceEdge(project, "imports", edge);
      drawing.addEdge({ ...drawn, flag: flags.get(edge) });
    }
    return `Cycle ${all.indexOf(cycle) + 1} · ${counted(cycle.members.length, member)} · ${counted(breakAt.length, "cut")}`;
  });
  const summary = `${cycles.length < all.length ? `1 of ${counted(all.length, "cycle")},` : counted(cycles.length, "cycle")} through ${counted(members.length, member)}, undone by ${counted(cutCount, "cut")}`;
  const unlisted = rows.length < cutCount ? [`Only the first ${rows.length} cuts are ranked.`] : [];
  return {
    title: `${kind} cycles`,
    summary: all.length > 0 ? summary : "",
    relation: scope === "module" ? "imports" : "calls",
    bands,
    isMatrix,
    ranking: { title: "Cuts, in the order that frees the most", rows },
    flagMeaning: "best to cut",
    ...drawing.finish([...unlisted, ...guessNotes(found.guessesLeftOut)]),
    empty: {
      message: `No ${kind.toLowerCase()} cycles`,
      hint: `Choose "${scope === "module" ? "Functions" : "Files"}" above to look for the other kind.`,
    },
  };
}

function isTangled({ edges }: Cycle): boolean {
  return edges.length > MOST_EDGES_AT_FIRST;
}

/** A tangle needs the page to itself. */
function chosenCycles(controls: Controls, all: Cycle[], member: string): Cycle[] {
  if (all.length < 2 || !all.some(isTangled)) return all;
  const each = all
    .slice(0, MOST_CYCLES_OFFERED)
    .map(({ members }, index) => [members[0]!, `${index + 1} · ${counted(members.length, member)}`]);
  const labels = Object.fromEntries([...each, ["", "All"]]) as Record<string, string>;
  const chosen = controls.choice("cycle", "Cycle", labels, all[0]!.members[0]!);
  return all.filter(({ members }) => chosen === "" || members[0] === chosen);
}

function describeCut({ frees, left }: RankedCut, member: string, nameOf: (id: string) => string): string {
  if (frees.length === 0) return "frees nothing without the cuts after it";
  const names = frees.slice(0, MOST_NAMES).map(nameOf).join(", ") + (frees.length > MOST_NAMES ? ", …" : "");
  return `frees ${counted(frees.length, member)} (${names}), ${left > 0 ? `leaving ${formatNumber(left)}` : "which ends the cycle"}`;
}
