/** The lean set's way to the tools that it does not list. */
import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import { availableTools } from "../tools/catalogue";

export const MORE_TOOLS: ListedTool = {
  name: "more_tools",
  description:
    "Runs another tool: usages (of a field too), flow, entry_points, find_callees, tests_for, search_code, dead_code, run_sql and more. " +
    "With no name, lists them all.",
  inputSchema: {
    type: "object",
    properties: { name: { type: "string" }, arguments: { type: "string", description: "A JSON object" } },
  },
  // index_repo is among them.
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: true },
};

export function describeOthers(listed: readonly string[]): string {
  return availableTools()
    .filter(({ name }) => !listed.includes(name))
    .map(({ name, description, input }) => {
      const own = Object.entries(input.shape).filter(([key]) => key !== "offset");
      const names = own.map(([key, schema]) => (schema.safeParse(undefined).success ? `${key}?` : key));
      return `${name}(${names.join(", ")}): ${description}`;
    })
    .join("\n");
}

/** Some clients cannot send an object with no stated fields, so it may come as text. What is no JSON is refused later. */
export function innerArguments(given: unknown): unknown {
  try {
    return typeof given === "string" ? JSON.parse(given || "{}") : given;
  } catch {
    return given;
  }
}
