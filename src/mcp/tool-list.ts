import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import { availableTools } from "../tools/catalogue";
import { inputSchemaOf } from "../tools/input-schema";

export type ToolSet = "all" | "core";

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

export const INSTRUCTIONS =
  "Callweave is a code graph of this project: the calls that the source predicts (static), fused with those that its " +
  "tests really made (runtime). It follows the files by itself. For who calls what, or what a change affects, prefer " +
  "it to grep; start with explore. A symbol is an id (path::Class.method), a unique name, or path:line. Read " +
  "meta.warnings: they say when an answer is incomplete or stale. To page, pass meta.next_offset as offset. The " +
  "optional repo argument picks another root of the workspace, or one that index_repo returned.";

export function listTools(set: ToolSet): ListedTool[] {
  return availableTools()
    .filter((tool) => set === "all" || CORE_TOOLS.includes(tool.name))
    .map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: { ...inputSchemaOf(tool) },
      // A client must otherwise assume that a tool is destructive and reaches the network.
      annotations: { readOnlyHint: !tool.fetches, destructiveHint: false, openWorldHint: tool.fetches === true },
    }));
}
