import type { Tool } from "../tool";
import { changeImpactTool } from "./change-impact";
import { reviewChangesTool } from "./review-changes";

export const changeTools: Tool[] = [changeImpactTool, reviewChangesTool];
