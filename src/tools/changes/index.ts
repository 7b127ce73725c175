import type { Tool } from "../tool";

export const changeTools: Tool[] = [];
