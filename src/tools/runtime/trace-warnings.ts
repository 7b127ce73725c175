import type { Project } from "../../graph/project";
import { gapWarnings } from "../../graph/trace-gap";
import { pythonFiles } from "../../runtime/traced-project";

const NO_TRACE =
  'No test has been traced, so nothing is known yet. Run `callweave trace`, or "Callweave: Trace Tests" in the editor.';

/** Why an answer that rests on the traces of these files may say too little. */
export function traceWarnings(project: Project, includesFile: (file: string) => boolean): string[] {
  if (!pythonFiles(project.graph).some(({ path }) => includesFile(path))) {
    return ["Only Python is traced, so nothing is known of this code at run time."];
  }
  return project.runtime.summary() ? gapWarnings(project) : [NO_TRACE];
}
