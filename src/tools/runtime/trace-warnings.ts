import type { Project } from "../../graph/project";
import { counted } from "../../model/wording";
import { pythonFiles } from "../../runtime/traced-project";

const NO_TRACE =
  'No test has been traced, so nothing is known yet. Run `callweave trace`, or "Callweave: Trace Tests" in the editor.';

/** Why an answer that rests on the traces of these files may say too little. */
export function traceWarnings({ graph, runtime }: Project, includesFile: (file: string) => boolean): string[] {
  if (!pythonFiles(graph).some(({ path }) => includesFile(path))) {
    return ["Only Python is traced, so nothing is known of this code at run time."];
  }
  if (!runtime.summary()) return [NO_TRACE];
  const tracedFiles = new Set(runtime.tests().map(({ file }) => file));
  const untraced = runtime.untracedTests().length;
  const collected = new Set(runtime.startupTraces().flatMap(({ kind, name }) => (kind === "collection" ? name : [])));
  const unseenFiles = pythonFiles(graph).filter(
    ({ path, isTest }) =>
      isTest && !tracedFiles.has(path) && !collected.has(path) && graph.symbolsIn(path).some((symbol) => symbol.isTest),
  ).length;
  const missing = [untraced > 0 && counted(untraced, "test"), unseenFiles > 0 && counted(unseenFiles, "test file")];
  if (!missing.some(Boolean)) return [];
  return [
    `The trace is partial: it lacks ${missing.filter(Boolean).join(" and ")}. Run \`callweave trace\` on the whole suite.`,
  ];
}
