import { architectureTools } from "./architecture";
import { graphTools } from "./graph";
import { historyTools } from "./history";
import { runtimeTools } from "./runtime";
import { searchTools } from "./search";
import type { Tool } from "./tool";

export const CATALOGUE: readonly Tool[] = [...graphTools, ...searchTools, ...runtimeTools, ...architectureTools, ...historyTools];
