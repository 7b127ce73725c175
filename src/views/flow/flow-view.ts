import { type Flow, flowFrom } from "../../graph/flow/flow";
import { testsThrough } from "../../graph/flow/sightings";
import type { Project } from "../../graph/project";
import { groupBy } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import type { ViewContent } from "../../model/views";
import { counted, formatNumber, shortened } from "../../model/wording";
import type { Controls } from "../controls";
import { labelOf, MOST_NODES } from "../drawing";
import { guessNotes } from "../edges";
import { noCalls, symbolOf } from "../subject";
import { chooseLanes } from "./lanes";
import { Outline } from "./outline";
import { FlowPicture } from "./picture";

const REACH = { depth: 24, maxSteps: 2000 };
const MOST_TESTS_OFFERED = 100;
const LONGEST_NAME = 40;
const DATABASE = "Database";

/** What runs from a symbol, in the order of the source. With a test, only what that test ran. */
export function flowView(project: Project, controls: Controls): ViewContent {
  const start = onlyRouteOf(project, symbolOf(project, controls.request.subject));
  const predicted = flowFrom(project, start, REACH);
  const test = chosenTest(project, controls, predicted);
  const flow = test ? flowFrom(project, start, { ...REACH, test }) : predicted;
  const isWhole = controls.choice("extent", "Show", { main: "Main line", whole: "Everything" }, "main") === "whole";
  const outline = new Outline(flow, controls.request, MOST_NODES, isWhole);
  const picture = new FlowPicture(project, outline, test !== undefined);
  const { nodes, edges, notes } = picture.drawing.finish(guessNotes(flow.guessesLeftOut));
  const files = nodes.flatMap(({ id, kind }) => (kind === "query" ? [] : picture.files.get(id)!));
  const laneOfFile = chooseLanes(project, controls, files);
  const lanes = [...new Set(files.map(laneOfFile))];
  const hasQueries = nodes.some(({ kind }) => kind === "query");
  for (const node of nodes)
    node.rank = node.kind === "query" ? lanes.length : lanes.indexOf(laneOfFile(picture.files.get(node.id)!));

  const symbols = new Set(flow.steps.map(({ symbol }) => symbol.id));
  const unresolved = [...symbols].flatMap((id) => project.graph.unresolvedFrom(id)).length;
  if (test && edges.some(({ provenance }) => provenance === "static"))
    notes.push("A thin line is one that a trace cannot see. It is drawn from the source.");
  if (!test && unresolved > 0)
    notes.push(`The source does not show the target of ${counted(unresolved, "call")} on the way.`);
  if (flow.steps.some(({ hidden }) => hidden))
    notes.push("The deepest calls are left out. Centre on a step to go on from it.");
  const queries = flow.steps.flatMap((step) => step.queries).length;
  const hops = flow.steps.filter(({ symbol, edge }) => symbol.kind === "route" && edge).length;
  return {
    title: `Flow of ${labelOf(start)}`,
    summary: [
      counted(symbols.size - 1, "symbol"),
      ...(hops > 0 ? [counted(hops, "request")] : []),
      ...(queries > 0 ? [counted(queries, "query", "queries")] : []),
      ...(test ? [`as ${shortened(nameOfTest(test), LONGEST_NAME)} ran it`] : []),
    ].join(", "),
    lanes: hasQueries ? [...lanes, DATABASE] : lanes,
    nodes: outline.sizeOf(outline.root) > 0 ? nodes : [],
    edges,
    notes,
    empty: noCalls(project, start, `Nothing is known to run from ${labelOf(start)}`),
  };
}

/** A handler's flow starts at its route, so that it holds the middleware too. */
function onlyRouteOf({ graph }: Project, symbol: GraphSymbol): GraphSymbol {
  const [route, ...others] = graph
    .entryPoints()
    .filter(({ handler, kind }) => handler === symbol.id && kind === "route");
  return route && others.length === 0 ? graph.symbol(route.id)! : symbol;
}

function nameOfTest(id: string): string {
  return id.split("::").at(-1)!;
}

/** The tests that ran the start, or else those that ran a route which it requests. */
function chosenTest(project: Project, controls: Controls, { root, steps }: Flow): string | undefined {
  const testsOf = (symbol: GraphSymbol): string[] => {
    const { own, others } = testsThrough(project, symbol);
    return [...own, ...others].map(({ id }) => id);
  };
  const direct = testsOf(root.symbol);
  const behind = direct.length > 0 ? [] : steps.filter(({ symbol, isRepeat }) => symbol.kind === "route" && !isRepeat);
  const all = [...new Set([...direct, ...behind.flatMap(({ symbol }) => testsOf(symbol))])];
  if (all.length === 0) return undefined;
  const offered = all.filter((id, at) => at < MOST_TESTS_OFFERED || id === controls.request.options?.test);
  const names = groupBy(offered, nameOfTest);
  const labels = offered.map((id): [string, string] => [
    id,
    names.get(nameOfTest(id))!.length > 1 ? id : nameOfTest(id),
  ]);
  const any = `Any (${offered.length < all.length ? `${offered.length} of ` : ""}${formatNumber(all.length)} to pick from)`;
  return controls.choice<string>("test", "Test", Object.fromEntries([["", any], ...labels]), "") || undefined;
}
