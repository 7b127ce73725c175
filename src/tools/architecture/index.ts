import type { Tool } from "../tool";

export const architectureTools: Tool[] = [];
