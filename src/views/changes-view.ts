import { groupBy } from "../model/collections";
import type { TaskOptions } from "../model/progress";
import type { ViewContent, ViewEdge } from "../model/views";
import { counted } from "../model/wording";
import { changeImpact } from "../changes/change-impact";
import { subjectOf } from "../changes/changed-symbols";
import type { Project } from "../graph/project";
import type { Controls } from "./controls";
import type { Drawing, Placement } from "./drawing";
import { dependentEdge, guessNotes } from "./edges";
import { reachView } from "./entries-reached";
import { Exploration } from "./exploration";
import { directDependents } from "./impact-view";

/** Of more changes than this, only those that lead to an entry point are drawn beside them. */
const MOST_CHANGES_AT_FIRST = 12;

/** What differs from the last commit, and what depends on it. */
export async function changesView(project: Project, controls: Controls, task: TaskOptions): Promise<ViewContent> {
  const provenance = controls.provenance();
  const { changed, affected, selection, guessesLeftOut, unsure, warnings } = await changeImpact(project, {
    ...task,
    provenance,
  });
  const changes = new Map(changed.map((each) => [subjectOf(each).id, each]));
  // Today's graph has lost the edges to a symbol that is gone or has another name.
  const formerUsers = groupBy(affected, ({ on }) => on);
  const inAnswer = new Set([...changes.keys(), ...affected.map(({ id }) => id)]);
  const edgesAt = (id: string): ViewEdge[] => {
    const oldId = changes.get(id)?.before?.id;
    const former = oldId === undefined || project.graph.symbol(oldId) ? [] : (formerUsers.get(oldId) ?? []);
    const lost = former.map((each) => ({ ...dependentEdge(project, each), to: id }));
    return [...lost, ...directDependents(project, id, provenance).filter(({ from }) => inAnswer.has(from))];
  };
  const formerIds = new Map(changed.map((each) => [each.before?.id, subjectOf(each).id]));
  const addRoot = (into: Drawing, id: string, placement: Placement): void => {
    const each = changes.get(id);
    const centre = each?.after && { kind: "impact" as const, subject: id };
    into.addNode(id, { ...placement, isSubject: true, caption: each?.change, centre }, each && subjectOf(each));
  };
  const toRun = `${counted(selection.tests.length, "test")} to run`;
  const common = {
    title: "Impact of my changes",
    unsure,
    empty: {
      message: "No code has changed since the last commit",
      hint: "Edit a function and save it, and this view follows.",
    },
  };
  const linkedTests = affected.filter(({ id }) => project.graph.symbol(id)?.isTest).length;
  const fewerToRun = `The graph links ${counted(linkedTests, "test")} to the changes. Fewer are to run where a trace shows what each one ran, or a test file counts as one.`;
  const caveats = [
    ...(linkedTests > selection.tests.length ? [fewerToRun] : []),
    ...guessNotes(guessesLeftOut),
    ...warnings,
  ];
  const reach = reachView(project, controls, {
    subjects: changes.size <= MOST_CHANGES_AT_FIRST ? [...changes.keys()] : [],
    dependents: affected.map((each) => ({ ...each, on: formerIds.get(each.on) ?? each.on })),
    addSubject: addRoot,
  });
  const changedCount = counted(changed.length, "changed symbol");
  if (reach) {
    return {
      ...common,
      ...reach,
      summary: `${reach.summary}. ${changedCount}, ${toRun}`,
      notes: [...reach.notes, ...caveats],
    };
  }
  const { drawing, notes } = new Exploration(project, controls, {
    roots: [...changes.keys()],
    sides: [{ sign: -1, edgesAt }],
    centre: "impact",
    deepestDefault: 3,
    addRoot,
  });
  return {
    ...common,
    summary: [changedCount, counted(affected.length, "dependent"), toRun].join(", "),
    ...drawing.finish([...notes, ...caveats]),
  };
}
