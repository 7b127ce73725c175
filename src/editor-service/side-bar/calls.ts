import type { Project } from "../../graph/project";
import { describeTestCount } from "../../graph/test-wording";
import { testCountOf, testsOfSymbol } from "../../graph/tested";
import { unsureAbout } from "../../graph/unsure/unsure";
import { CHANNEL_MEANINGS } from "../../model/channels";
import type { GraphSymbol } from "../../model/graph";
import { counted, formatNumber } from "../../model/wording";
import { isTraceable } from "../../runners/registry";
import type { ObservedTest } from "../../runtime/observations";
import { type Direction, type Neighbour, neighboursOf } from "../calls";
import { placeOfTest } from "../lenses";
import type { QueryContext } from "../protocol";
import { describeKnowledge, labelOf } from "../wording";
import { firstRows, groupRow, type Listing, noteRow, type Row, symbolRow, unsureGroup } from "./rows";

function explain({ edge }: Neighbour): string {
  const source = edge.channel
    ? `The caller ${CHANNEL_MEANINGS[edge.channel]}.`
    : edge.evidence === "exact"
      ? "The source shows this call."
      : "The source allows this target, among others.";
  return [
    edge.static ? source : "The source does not show this call.",
    edge.runtime && `The tests made it ${counted(edge.count, "time")}${edge.indirect ? ", through a library" : ""}.`,
    edge.stale && "The code was edited after that trace.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** A caller leads to its call, and a callee to its definition. */
function callRow(project: Project, neighbour: Neighbour, direction: Direction): Row {
  const { symbol, edge } = neighbour;
  const row = symbolRow(symbol, describeKnowledge(edge), explain(neighbour));
  const { line, column } = edge.sites[0] ?? {};
  if (direction === "callers" && line !== undefined) row.place = { file: symbol.file, line, column };
  return { ...row, opensTo: hasCalls(project, symbol, direction) ? direction : undefined };
}

function hasCalls({ graph, runtime }: Project, { id }: GraphSymbol, direction: Direction): boolean {
  const [predicted, observed] =
    direction === "callers"
      ? [graph.edgesTo(id, "calls"), runtime.callsTo(id)]
      : [graph.edgesFrom(id, "calls"), runtime.callsFrom(id)];
  return observed.length > 0 || predicted.some(({ evidence }) => evidence !== "guess");
}

function callGroup(project: Project, subject: GraphSymbol, direction: Direction): Row {
  const { neighbours, guessesLeftOut } = neighboursOf(project, subject, direction);
  const label = direction === "callers" ? "Callers" : "Callees";
  const group = groupRow(label, neighbours, (neighbour) => callRow(project, neighbour, direction));
  if (guessesLeftOut > 0) {
    group.children!.push(noteRow(`${counted(guessesLeftOut, "guess", "guesses")} by name alone left out`));
  }
  return { ...group, icon: direction === "callers" ? "call-incoming" : "call-outgoing" };
}

function testRow(project: Project, test: ObservedTest): Row {
  const { label, ...place } = placeOfTest(project, test);
  const look = test.outcome === "failed" ? { icon: "error", color: "testing.iconFailed" } : { icon: "beaker" };
  return { key: test.id, label, tooltip: `${test.id}\nIt ${test.outcome} when it last ran.`, place, ...look };
}

function testGroup(project: Project, symbol: GraphSymbol): Row {
  const { runtime } = project;
  const tested = testCountOf(project, symbol);
  if (!tested) {
    const tooltip = "A trace adds the calls that only show at run time, and the tests that run this.";
    return {
      key: "trace",
      label: "Trace the tests to see runtime calls",
      tooltip,
      icon: "play",
      command: "traceTests",
    };
  }
  const tests = testsOfSymbol(project, symbol);
  const count = tested.unknown ? describeTestCount(tested) : formatNumber(tests.length);
  const description = count + (runtime.isStale(symbol.id) ? " (stale)" : "");
  return {
    ...groupRow("Tests", tests, (test) => testRow(project, test)),
    description,
    icon: "beaker",
    startsOpen: false,
  };
}

/** The callers, callees and tests of a symbol. */
export function callsListing({ project }: QueryContext, id: string): Listing {
  const subject = project.graph.symbol(id);
  if (!subject) return { rows: [], emptyBecause: "noSymbol" };
  const unsure = unsureGroup(unsureAbout(project, subject)).map((group) => ({ ...group, icon: "question" }));
  const rows: Row[] = [callGroup(project, subject, "callers"), ...unsure, callGroup(project, subject, "callees")];
  // In a language that cannot be traced, a zero would read as "never runs".
  if (isTraceable(subject.file)) rows.push(testGroup(project, subject));
  return { rows, summary: labelOf(subject) };
}

export function callRows({ project }: QueryContext, id: string, direction: Direction): Row[] {
  const subject = project.graph.symbol(id);
  const neighbours = subject ? neighboursOf(project, subject, direction).neighbours : [];
  return firstRows(neighbours, (neighbour) => callRow(project, neighbour, direction));
}
