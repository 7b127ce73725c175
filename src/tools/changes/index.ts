import type { Tool } from "../tool";
import { changeImpactTool } from "./change-impact";

export const changeTools: Tool[] = [changeImpactTool];
