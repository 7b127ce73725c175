import type { Tool } from "../tool";

export const historyTools: Tool[] = [];
