import type { Tool } from "../tool";
import { deadCode, whyLive } from "./dead-code";
import { findCyclesTool } from "./find-cycles";
import { layeringViolations } from "./layering-violations";
import { complexity, hubs } from "./metrics";

export const architectureTools: Tool[] = [findCyclesTool, layeringViolations, hubs, complexity, deadCode, whyLive];
