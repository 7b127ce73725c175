import type { Project } from "../graph/project";
import { CATALOGUE } from "../tools/catalogue";
import { asSent } from "../tools/envelope";
import { inputSchemaOf } from "../tools/input-schema";
import { runTool } from "../tools/run-tool";
import type { Workbench } from "./chat";

/** Those that take a diff read files by the paths in it, indexed or not. */
const OFFERED = CATALOGUE.filter((tool) => !tool.fetches && !("diff" in tool.input.shape));

export function workbenchOf(project: Project): Workbench {
  return {
    tools: async () =>
      OFFERED.map((tool) => {
        const {
          properties: { repo, format, ...properties },
          ...schema
        } = inputSchemaOf(tool);
        return { name: tool.name, description: tool.description, inputSchema: { ...schema, properties } };
      }),
    async callTool(name, args, signal) {
      if (OFFERED.some((tool) => tool.name === name)) return asSent(await runTool(name, args, { project, signal }));
      return JSON.stringify({ ok: false, error: { code: "INVALID_ARGUMENT", message: "There is no such tool." } });
    },
    async linesOf(file) {
      const status = project.graph.file(file)?.status;
      return status === undefined || status === "skipped"
        ? undefined
        : project.readSource(file).replace(/\n$/, "").split("\n");
    },
  };
}
