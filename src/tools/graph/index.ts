import type { Tool } from "../tool";

export const graphTools: Tool[] = [];
