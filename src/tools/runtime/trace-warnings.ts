import type { Project } from "../../graph/project";
import { gapWarnings } from "../../graph/trace-gap";
import { filesOfFamily } from "../../runners/project-files";
import { TRACED_FAMILIES } from "../../runners/registry";

const NO_TRACE =
  'No test has been traced, so nothing is known yet. Run `callweave trace`, or "Callweave: Trace Tests" in the editor.';

/** Why an answer that rests on the traces of these files may say too little. */
export function traceWarnings(project: Project, includesFile: (file: string) => boolean): string[] {
  const families = [...TRACED_FAMILIES].filter((family) =>
    filesOfFamily(project.graph, family).some(({ path }) => includesFile(path)),
  );
  if (families.length === 0)
    return ["Only Python, JavaScript and TypeScript are traced, so nothing is known of this code at run time."];
  return families.some((family) => project.runtime.hasTraced(family)) ? gapWarnings(project) : [NO_TRACE];
}
