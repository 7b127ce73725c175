import type { Project } from "../../graph/project";
import { type Finding, placeOf } from "./finding";

export async function deadCodeFindings(project: Project): Promise<Finding[]> {
  const { findDeadCode, outermost } = await import("../../dead-code/dead-code");
  const { severity } = project.config.config.checks.dead_code;
  return outermost(project, (await findDeadCode(project)).items).map(({ id, kind, file, line, why }): Finding => {
    const symbol = project.graph.symbol(id);
    const isDependency = kind.endsWith("dependency");
    return {
      rule: isDependency ? "dependencies" : "dead-code",
      // A package's name is only likely to be that of its modules.
      severity: isDependency ? "warning" : severity,
      ...placeOf(symbol ?? { file, line, column: 0 }),
      message: `${id.split("::").at(-1)}${isDependency ? "" : " is dead"}: ${why}.`,
      related: [],
      fingerprint: `${isDependency ? kind : "dead"} ${id}`,
      symbol: id,
    };
  });
}
