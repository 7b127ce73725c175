import { describeUnsure } from "../../../src/model/unsure";
import { counted } from "../../../src/model/wording";
import { rankedEdges } from "../ranking-pane";
import type { ViewIndex } from "../view-index";

/** What a reader of an export must be told beside the picture, since nothing in it can be clicked. */
export function notesOf(index: ViewIndex): string[] {
  const { notes, nodes, edges, unsure, isMatrix } = index.view;
  const minor = edges.filter(({ isMinor }) => isMinor).length;
  const folded = nodes.filter(({ kind, toggle }) => kind === "more" && !toggle!.isOpen);
  return [
    ...rankedEdges(index).map(({ name, text }, at) => `${at + 1}. ${name}: ${text}`),
    ...notes,
    ...(minor > 0 ? [`Not drawn: ${counted(minor, "weaker link")}.`] : []),
    ...(isMatrix ? folded.map(({ toggle }) => `Not shown: the ${counted(toggle!.count, "least linked part")}.`) : []),
    ...(unsure?.total ? [describeUnsure(unsure.total)] : []),
  ];
}
