import type { Tool } from "../tool";

export const runtimeTools: Tool[] = [];
