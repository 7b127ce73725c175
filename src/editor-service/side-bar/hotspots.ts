import { findHotspots, type Hotspot } from "../../history/hotspots";
import { historyStatus } from "../../history/status";
import { counted } from "../../model/wording";
import { Git } from "../../platform/git";
import type { QueryContext } from "../protocol";
import { joined } from "../wording";
import { type Listing, noteRow, type Row, symbolRow } from "./rows";

const MOST_HOTSPOTS = 25;

function hotspotRow({ symbol, score, commits, complexity, callers, tests, factors }: Hotspot): Row {
  const parts = [
    `Score ${score}, the product of:`,
    `${factors.churn} for ${counted(commits, "commit")}`,
    `${factors.complexity} for a complexity of ${complexity}`,
    `${factors.callers} for ${counted(callers, "caller")}`,
    ...(tests === null ? [] : [`${factors.untested} for ${counted(tests, "test")}`]),
  ];
  const note = joined(counted(commits, "commit"), `complexity ${complexity}`, tests === 0 && "untested");
  return symbolRow(symbol, note, parts.join("\n"));
}

export async function hotspotsListing({ project, signal }: QueryContext, windowDays: number): Promise<Listing> {
  if (!(await Git.find(project.root, signal))) return { rows: [], emptyBecause: "noGit" };
  const { hotspots, warnings } = await findHotspots(project, windowDays, { signal });
  const { read_at, commits, commits_with_symbols } = historyStatus(project);
  const isReading = read_at === null || commits_with_symbols < commits;
  const summary = isReading ? "reading history…" : `last ${counted(windowDays, "day")}`;
  if (hotspots.length === 0) return { rows: [], summary, emptyBecause: isReading ? "reading" : "noCommits" };
  return { rows: [...hotspots.slice(0, MOST_HOTSPOTS).map(hotspotRow), ...warnings.map(noteRow)], summary };
}
