import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import { availableTools } from "../tools/catalogue";
import { inputSchemaOf } from "../tools/input-schema";
import { MORE_TOOLS } from "./more-tools";

export type ToolSet = "all" | "core" | "lean";

/** For clients that cap the number of tools. */
export const CORE_TOOLS = [
  "explore",
  "search_code",
  "find_symbol",
  "get_source",
  "find_callers",
  "find_callees",
  "impact_of_symbol",
  "change_impact",
];

/** With the instructions and the way to the others, these cost an agent under 6,000 characters. */
export const LEAN_TOOLS = [
  "explore",
  "get_source",
  "find_callers",
  "impact_of_symbol",
  "change_impact",
  "review_changes",
];

export const INSTRUCTIONS =
  "Callweave is a code graph of this project: the calls that the source predicts (static), fused with those that its " +
  "tests really made (runtime). It follows the files by itself. For who calls what, or what a change affects, prefer " +
  "it to grep; start with explore. A symbol is an id (path::Class.method), a unique name, path:line, or a route " +
  "(GET /orders/7). Read the warnings and the unsure places: they say when an answer is incomplete or stale. To page, " +
  "pass offset. repo picks another root of the workspace.";

export function listTools(set: ToolSet): ListedTool[] {
  const listed = availableTools()
    .filter((tool) => set === "all" || (set === "core" ? CORE_TOOLS : LEAN_TOOLS).includes(tool.name))
    .map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: { ...inputSchemaOf(tool) },
      // A client must otherwise assume that a tool is destructive and reaches the network.
      annotations: { readOnlyHint: !tool.fetches, destructiveHint: false, openWorldHint: tool.fetches === true },
    }));
  return set === "lean" ? [...listed, MORE_TOOLS] : listed;
}
