/** Makes docs/tools.md from the catalogue, with real responses. `npx tsx test/docs/tool-reference.ts` writes it. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { installTestPython } from "../../scripts/python-tools.mjs";
import { Repositories } from "../../src/mcp/repositories";
import { CORE_TOOLS } from "../../src/mcp/tool-list";
import { assetPath } from "../../src/platform/assets";
import { CATALOGUE } from "../../src/tools/catalogue";
import { inputSchemaOf } from "../../src/tools/input-schema";
import type { Tool } from "../../src/tools/tool";
import { TestRepository } from "../support/git";
import { SHOP } from "../support/shop";
import { Workspace } from "../support/workspace";

export const REFERENCE_FILE = assetPath("docs", "tools.md");

/** A tool that is not here is called without arguments. */
const EXAMPLES: Record<string, object> = {
  find_symbol: { query: "tax", limit: 2 },
  get_source: { symbol: "with_tax" },
  find_callers: { symbol: "render" },
  find_callees: { symbol: "with_tax" },
  usages: { symbol: "rounded" },
  impact_of_symbol: { symbol: "rounded", depth: 2 },
  flow: { entry: "Cart.add", depth: 2 },
  path_between: { source: "Cart.add", target: "Badge.refresh" },
  class_hierarchy: { symbol: "Cart" },
  imports: { module: "decimal" },
  related_files: { file: "shop/money.py" },
  index_repo: { source: "." },
  explore: { query: "with_tax", budget: 2000 },
  search_code: { query: "whole cents", limit: 2 },
  semantic_search: { query: "round an amount", limit: 1 },
  semantic_neighborhood: { query: "round an amount", limit: 1 },
  run_sql: { query: "SELECT id, line FROM symbols WHERE kind = :kind", params: { kind: "class" } },
  dead_static_calls: { limit: 1 },
  tests_for: { symbol: "with_tax" },
  find_cycles: { scope: "module", include_deferred: true },
  dead_code: { limit: 2 },
  why_live: { symbol: "rounded" },
  hubs: { limit: 2 },
  complexity: { file: "shop/money.py", limit: 2 },
  symbol_history: { symbol: "with_tax", limit: 1 },
  recent_changes: { limit: 1 },
  top_churn: { limit: 1 },
  hotspots: { limit: 1 },
  change_impact: { base: "HEAD~1" },
  review_changes: { base: "HEAD~1" },
};

/** Longer lists of a response are cut on the page. */
const MAX_ITEMS_SHOWN = 6;

const INTRODUCTION = `# Tools

<!-- Generated from the catalogue. To update it: npm run build && npx tsx test/docs/tool-reference.ts -->

The same tools serve [agents over MCP](agents.md), the editor's language-model tools and \`callweave tool NAME JSON\`.
[Agents](agents.md#reading-an-answer) explains the envelope, symbols, provenance and errors. Every tool also takes
\`repo\` and \`format\`. The responses are real, from a small traced project in \`test/support/shop.ts\`. Times, commit ids and the
root's path are replaced, and lists end after ${MAX_ITEMS_SHOWN} items.`;

export async function toolReference(): Promise<string> {
  const workspace = new Workspace(SHOP);
  const repository = new TestRepository(workspace.root);
  const unchecked = SHOP["shop/money.py"].replace(/ +if amount < 0:\n.*\n/, "");
  repository.commit("Add the shop", { "shop/money.py": unchecked, ".gitignore": "__pycache__\n" }, { daysAgo: 9 });
  repository.commit("Refuse negative amounts", SHOP, { daysAgo: 2 });
  for (const args of [["trace", "--python", installTestPython().python], ["ingest-history"]]) {
    const { status, stdout, stderr } = await workspace.cli(args);
    assert.equal(status, 0, stdout + stderr);
  }

  const repositories = new Repositories({ roots: [workspace.root], store: workspace.store, allowedFolders: [] });
  const sections = [INTRODUCTION, CATALOGUE.map(({ name }) => `[${name}](#${name})`).join(" · ")];
  try {
    for (const tool of CATALOGUE) {
      const args = EXAMPLES[tool.name] ?? {};
      const envelope = await repositories.callTool(tool.name, args);
      assert.ok(envelope.ok, `${tool.name} needs a working example in ${__filename}: ${JSON.stringify(envelope)}`);
      sections.push(section(tool, args, steadyJson(envelope, workspace.root)));
    }
  } finally {
    await repositories.close();
  }
  return format(sections.join("\n\n"), { ...(await resolveConfig(REFERENCE_FILE)), parser: "markdown" });
}

function section(tool: Tool, args: object, response: string): string {
  const { properties, required = [] } = inputSchemaOf(tool);
  const rows = Object.entries(properties)
    .filter(([name]) => name !== "repo" && name !== "format")
    .map(([name, schema]) => {
      const value = tool.input.shape[name].safeParse(undefined).data;
      const fallback = value === undefined ? "" : `\`${JSON.stringify(value)}\``;
      return `| \`${name}\` | ${typeOf(schema)} | ${required.includes(name) ? "required" : fallback} | ${schema.description ?? ""} |`;
    });
  return [
    `## ${tool.name}`,
    tool.description + (CORE_TOOLS.includes(tool.name) ? " It is one of `--tools core`." : ""),
    rows.length > 0 ? ["| argument | type | default | note |", "| --- | --- | --- | --- |", ...rows].join("\n") : "",
    `\`\`\`sh\ncallweave tool ${tool.name} '${JSON.stringify(args)}'\n\`\`\``,
    `\`\`\`json\n${response}\n\`\`\``,
  ].join("\n\n");
}

function typeOf(schema: any): string {
  if (schema.enum) return schema.enum.map((value: string) => `\`${value}\``).join(", ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  return schema.type === "array" && schema.items?.type ? `list of ${typeOf(schema.items)}` : (schema.type ?? "any");
}

/** Without what differs from run to run. */
function steadyJson(envelope: unknown, root: string): string {
  return JSON.stringify(envelope, (key, value) => {
    if (typeof value === "number" && /_ms$|_seconds$/.test(key) && !/timeout/.test(key)) return 1;
    if (Array.isArray(value) && value.length > MAX_ITEMS_SHOWN) return [...value.slice(0, MAX_ITEMS_SHOWN), "…"];
    if (typeof value !== "string") return value;
    if (/^(commit|head|base)$/.test(key) && /^[0-9a-f]{7,}$/.test(value)) return "<commit>";
    return value.replaceAll(root, "<root>").replace(/\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)/g, "<time>");
  });
}

if (require.main === module) void toolReference().then((page) => writeFileSync(REFERENCE_FILE, page));
