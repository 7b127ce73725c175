import type { Tool } from "../tool";

export const searchTools: Tool[] = [];
