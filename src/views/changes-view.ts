import { groupBy } from "../model/collections";
import type { TaskOptions } from "../model/progress";
import type { ViewContent, ViewEdge } from "../model/views";
import { counted } from "../model/wording";
import { changeImpact } from "../changes/change-impact";
import { subjectOf } from "../changes/changed-symbols";
import type { Project } from "../graph/project";
import type { Controls } from "./controls";
import { guessNotes } from "./edges";
import { Exploration } from "./exploration";
import { dependentEdge, directDependents } from "./impact-view";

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
  const { drawing, notes } = new Exploration(project, controls, {
    roots: [...changes.keys()],
    sides: [{ sign: -1, edgesAt }],
    centre: "impact",
    deepestDefault: 3,
    addRoot(into, id, placement) {
      const each = changes.get(id)!;
      const centre = each.after && { kind: "impact" as const, subject: id };
      into.addNode(id, { ...placement, isSubject: true, caption: each.change, centre }, subjectOf(each));
    },
  });
  const counts = [counted(changed.length, "changed symbol"), counted(affected.length, "dependent")];
  return {
    title: "Impact of my changes",
    summary: [...counts, `${counted(selection.tests.length, "test")} to run`].join(", "),
    ...drawing.finish([...notes, ...guessNotes(guessesLeftOut), ...warnings]),
    unsure,
    empty: {
      message: "No code has changed since the last commit",
      hint: "Edit a function and save it, and this view follows.",
    },
  };
}
