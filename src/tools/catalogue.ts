import { architectureTools } from "./architecture";
import { changeTools } from "./changes";
import { graphTools } from "./graph";
import { historyTools } from "./history";
import { reviewTools } from "./review";
import { runtimeTools } from "./runtime";
import { searchTools } from "./search";
import type { Tool } from "./tool";

export const CATALOGUE: readonly Tool[] = [
  ...graphTools,
  ...changeTools,
  ...reviewTools,
  ...searchTools,
  ...runtimeTools,
  ...architectureTools,
  ...historyTools,
];
