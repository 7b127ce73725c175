import { posix } from "node:path";
import { explainCycle, findCycles } from "../architecture/cycles/find-cycles";
import type { Project } from "../graph/project";
import { counted } from "../model/wording";
import { fileOfSymbol } from "../model/symbol-ids";
import type { Controls } from "./controls";
import { Drawing } from "./drawing";
import { callEdge, guessNotes, sourceEdge } from "./edges";
import type { ViewContent } from "../model/views";

/** A cycle with more edges is a tangle when drawn whole. */
const MOST_EDGES_AT_FIRST = 16;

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
  const cycles = own.length > 0 ? own : found.cycles;
  const isTangled = cycles.some(({ edges }) => edges.length > MOST_EDGES_AT_FIRST);
  const extents = { loop: "Shortest loop", whole: "Every edge" };
  const isWhole = controls.choice("extent", "Show", extents, isTangled ? "loop" : "whole") === "whole";

  const drawing = new Drawing(project.graph);
  const notes = guessNotes(found.guessesLeftOut);
  let partlyDrawn = 0;
  cycles.forEach((cycle, index) => {
    const { loop, breakAt } = explainCycle(cycle);
    if (loop.length < cycle.edges.length) partlyDrawn++;
    for (const edge of isWhole ? [...loop, ...cycle.edges] : loop) {
      for (const id of [edge.from, edge.to]) {
        const caption = scope === "module" ? `${posix.dirname(id)}/` : fileOfSymbol(id);
        drawing.addNode(id, { rank: index, caption, isSubject: id === subject });
      }
      const drawn = edge.call ? callEdge(project, edge.call) : sourceEdge(project, "imports", edge);
      drawing.addEdge({ ...drawn, flag: breakAt.includes(edge) ? "cut here" : undefined });
    }
  });
  if (!isWhole && partlyDrawn > 0)
    notes.unshift(`${counted(partlyDrawn, "cycle has", "cycles have")} more edges than the loop shown.`);

  const [kind, member] = scope === "module" ? ["Import", "file"] : ["Call", "function"];
  const members = cycles.reduce((sum, cycle) => sum + cycle.members.length, 0);
  return {
    title: `${kind} cycles`,
    summary: `${counted(cycles.length, "cycle")} through ${counted(members, member)}`,
    relation: scope === "module" ? "imports" : "calls",
    bands: cycles.map((cycle, index) => `Cycle ${index + 1} · ${counted(cycle.members.length, member)}`),
    flagMeaning: "best to cut",
    ...drawing.finish(notes),
    empty: {
      message: `No ${kind.toLowerCase()} cycles`,
      hint: `Choose "${scope === "module" ? "Functions" : "Files"}" above to look for the other kind.`,
    },
  };
}
