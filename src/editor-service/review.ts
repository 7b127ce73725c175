import type { ToolDescription } from "../assistant/chat";
import { gatherMaterial, type ReviewMaterial } from "../assistant/material";
import { workbenchOf } from "../assistant/workbench";
import type { QueryContext } from "./protocol";

export const REVIEW_QUERIES = {
  reviewMaterial: ({ project, signal, onProgress }: QueryContext, base: string | undefined): Promise<ReviewMaterial> =>
    gatherMaterial(project, { base, signal, onProgress }),
  modelTools: ({ project }: QueryContext): Promise<ToolDescription[]> => workbenchOf(project).tools(),
  modelTool: ({ project, signal }: QueryContext, name: string, args: unknown): Promise<string> =>
    workbenchOf(project).callTool(name, args, signal),
  linesOf: ({ project }: QueryContext, file: string): Promise<string[] | undefined> =>
    workbenchOf(project).linesOf(file),
};
