import { z } from "zod";
import { projectName, totalCounts } from "../../graph/overview";
import { CallweaveError } from "../../model/errors";
import { textArgument } from "../arguments";
import { defineTool } from "../tool";

export const indexRepo = defineTool({
  name: "index_repo",
  description:
    "Indexes another folder, or a shallow clone of a git URL. Pass the repo that it returns to any other tool.",
  input: z.object({ source: textArgument }),
  fetches: true,
  async run({ source }, { indexRepository }) {
    if (!indexRepository) {
      const message = "Other repositories cannot be opened from here. Use the MCP server, or `callweave index`.";
      throw new CallweaveError("PERMISSION_DENIED", message);
    }
    const project = await indexRepository(source);
    const { files, lines, symbols } = totalCounts(Object.values(project.graph.countsByLanguage()));
    return { data: { repo: project.root, project: projectName(project), files, lines, symbols } };
  },
});
