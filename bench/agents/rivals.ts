import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Project } from "../../src/graph/project";
import { getOrCreate } from "../../src/model/collections";
import { queryWordsOf, termOf } from "../../src/search/text/terms";
import type { Contender } from "../speed/contenders";

const WINDOW_LINES = 20;
const LONGEST_LINE = 300;

export function ripgrep(root: string, ...args: string[]): string {
  const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const { error, stdout } = spawnSync(
    "rg",
    ["--sort=path", "--path-separator=/", "--glob=!*.min.*", `--max-columns=${LONGEST_LINE}`, ...args, "."],
    options,
  );
  if (error) throw new Error(`ripgrep must be on PATH: ${error.message}`);
  return stdout.replace(/^\.\//gm, "");
}

/**
 * What a careful agent gets from ripgrep and file reads, and it is charged for the reads alone. It searches product code for
 * the stem of each word, and reads the windows of 20 lines that hold the most words, rare ones counting for more.
 */
export function searchAndRead({ root, graph }: Project, question: string, size: number): string {
  const files = new Set(graph.files().flatMap(({ path, isTest }) => (isTest ? [] : path)));
  const scores = new Map<string, number>();
  for (const word of queryWordsOf(question).filter(({ length }) => length > 2)) {
    const stem = word.startsWith(termOf(word)) ? termOf(word) : word.slice(0, termOf(word).length - 1);
    const hits = [
      ...ripgrep(root, "--line-number", "--only-matching", "--ignore-case", "-F", "-e", stem).matchAll(
        /^(.+?):(\d+):/gm,
      ),
    ];
    const found = hits.filter(([, path]) => files.has(path!));
    const windows = new Set(found.map(([, path, line]) => `${Math.floor((Number(line) - 1) / WINDOW_LINES)} ${path}`));
    for (const window of windows)
      scores.set(window, (scores.get(window) ?? 0) + Math.log(1 + (10 * files.size) / windows.size));
  }
  const texts = new Map<string, string[]>();
  let answer = "";
  for (const [window] of [...scores].sort((a, b) => b[1] - a[1])) {
    if (answer.length >= size) break;
    const [first, path] = [parseInt(window) * WINDOW_LINES, window.slice(window.indexOf(" ") + 1)];
    const lines = getOrCreate(texts, path, () => readFileSync(join(root, path), "utf8").split(/\r?\n/));
    const read = lines.slice(first, first + WINDOW_LINES);
    if (read.every(({ length }) => length <= LONGEST_LINE)) answer += `${path}:${first + 1}\n${read.join("\n")}\n`;
  }
  return answer;
}

/** Starts the peer's MCP server, which first catches up with the files, and asks its one tool each question. */
export async function askPeer({ root, index }: Contender, questions: readonly string[]): Promise<string[]> {
  const client = new Client({ name: "bench", version: "1" });
  const env = { ...index.env, CODEGRAPH_NO_DAEMON: "1" };
  const args = [index.args[0]!, "serve", "--mcp"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: root, stderr: "ignore" }));
  try {
    const answers: string[] = [];
    for (const query of questions) {
      const { content, isError } = await client.callTool(
        { name: "codegraph_explore", arguments: { query } },
        undefined,
        { timeout: 600_000 },
      );
      const text = (content as { text: string }[]).map((part) => part.text).join("\n");
      if (isError) throw new Error(`The peer failed: ${text}`);
      answers.push(text);
    }
    return answers;
  } finally {
    await client.close();
  }
}
