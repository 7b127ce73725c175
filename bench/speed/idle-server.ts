import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { assetPath } from "../../src/platform/assets";
import { copyOf, DJANGO, scratchFolder } from "./corpora";
import { megabytesOf } from "./measure";
import type { Row } from "./table";

const IDLE_SECONDS = 3;
/** For V8 to hand freed pages back. */
const SETTLE_SECONDS = 12;

/** The worst case: the server built the graph itself, and has searched it. */
export async function idleServer(): Promise<Row[]> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [assetPath("dist", "cli.js"), "mcp", "--root", copyOf(DJANGO), "--store", scratchFolder()],
    env: { CALLWEAVE_IDLE_SECONDS: String(IDLE_SECONDS) },
    stderr: "ignore",
  });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  try {
    const finds = async (name: string, args: Record<string, unknown>): Promise<boolean> =>
      JSON.stringify(await client.callTool({ name, arguments: args })).includes("smart_str");
    for (let attempt = 0; !(await finds("find_callers", { symbol: "force_str" })); attempt++) {
      if (attempt === 60) throw new Error("The server never finished indexing.");
      await sleep(1000);
    }
    await finds("search_code", { query: "smart_str" });
    const busy = megabytesOf(transport.pid!);
    await sleep((IDLE_SECONDS + SETTLE_SECONDS) * 1000);
    const idle = megabytesOf(transport.pid!);
    const startedAt = performance.now();
    if (!(await finds("find_callers", { symbol: "force_str" }))) throw new Error("The graph did not come back.");
    return [
      { what: "MCP server on Django, after indexing", unit: "MB", ours: busy },
      { what: "MCP server on Django, long idle", unit: "MB", ours: idle, target: 150 },
      { what: "MCP server on Django, first answer after that", unit: "ms", ours: performance.now() - startedAt },
    ];
  } finally {
    await client.close();
  }
}
