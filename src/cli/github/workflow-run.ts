/** What GitHub's runner tells a step, and how a step answers. */
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { assetPath } from "../../platform/assets";
import { EXIT_CANNOT_RUN } from "../exit";

/** The parts of the event's payload that are used. */
export interface WorkflowEvent {
  name: string;
  before?: string;
  pull_request?: { number: number; base: { sha: string }; head: { sha: string; repo: { full_name: string } | null } };
  issue?: { number: number; pull_request?: object };
  merge_group?: { base_sha: string };
  workflow_run?: { head_sha: string };
}

export function workflowEvent(): WorkflowEvent {
  const { GITHUB_EVENT_PATH: file, GITHUB_EVENT_NAME: name = "" } = process.env;
  return { ...(file ? (JSON.parse(readFileSync(file, "utf8")) as object) : {}), name };
}

/** A composite action has to pass each input on itself, which action.yml does as `INPUT_NAME`. */
export function input(name: string): string {
  return process.env[`INPUT_${name.toUpperCase().replaceAll("-", "_")}`]?.trim() ?? "";
}

export function setOutput(name: string, value: string | number): void {
  const end = randomUUID();
  appendFileSync(process.env.GITHUB_OUTPUT!, `${name}<<${end}\n${value}\n${end}\n`);
}

export function addSummary(markdown: string): void {
  appendFileSync(process.env.GITHUB_STEP_SUMMARY!, `${markdown}\n`);
}

/**
 * Runs the command line. The runner obeys commands in a step's log, so that is switched off while text from the
 * repository or a model passes. With `isCaptured`, stdout is returned and not shown.
 */
export async function callweave(
  args: string[],
  { env = {}, isCaptured = false }: { env?: NodeJS.ProcessEnv; isCaptured?: boolean } = {},
): Promise<{ status: number; stdout: string }> {
  const resume = randomUUID();
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("INPUT_"));
  console.log(`::stop-commands::${resume}`);
  const child = spawn(process.execPath, [assetPath("dist", "cli.js"), ...args], {
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let stdout = "";
  child.stdout
    .setEncoding("utf8")
    .on("data", (text: string) => (isCaptured ? (stdout += text) : process.stdout.write(text)));
  // On one stream with the two commands, since the runner keeps no order between streams.
  child.stderr.pipe(process.stdout, { end: false });
  const [status] = (await once(child, "close")) as [number | null];
  console.log(`\n::${resume}::`);
  return { status: status ?? EXIT_CANNOT_RUN, stdout };
}
