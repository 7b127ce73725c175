import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";

export interface Command {
  /** A script for Node, and its arguments. */
  args: string[];
  cwd: string;
  env?: Record<string, string>;
}

export interface Measurement {
  seconds: number;
  /** Of all its processes together, as is the memory. Both are NaN where there is no `/proc`. */
  cpuSeconds: number;
  megabytes: number;
  stdout: string;
}

const SAMPLE_MS = 50;
const CLOCK_TICKS_PER_SECOND = 100;
const hasProc = existsSync("/proc/self/stat");

/** The figures are for two cores, so on a larger machine the processes are held to two. */
const pinning = availableParallelism() > 2 && spawnSync("taskset", ["-c", "0,1", "true"]).status === 0;
export const CORES = pinning ? 2 : availableParallelism();

/** Runs a whole process, and throws unless it succeeds. */
export function measure({ args, cwd, env }: Command): Promise<Measurement> {
  const [program, ...rest] = [...(pinning ? ["taskset", "-c", "0,1"] : []), process.execPath, ...args];
  const [startedAt, cpuBefore] = [performance.now(), childrenCpuSeconds()];
  const child = spawn(program!, rest, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  let [stdout, stderr, megabytes] = ["", "", hasProc ? 0 : NaN];
  child.stdout.on("data", (text) => (stdout += text));
  child.stderr.on("data", (text) => (stderr += text));
  const sampler = setInterval(() => (megabytes = Math.max(megabytes, peakOfTree(child.pid!))), SAMPLE_MS);
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => {
      const seconds = (performance.now() - startedAt) / 1000;
      clearInterval(sampler);
      if (status !== 0) return reject(new Error(`${args.join(" ")} exited with ${status}:\n${stderr}${stdout}`));
      resolve({ seconds, cpuSeconds: childrenCpuSeconds() - cpuBefore, megabytes, stdout });
    });
  });
}

/** What is resident now, or at a process's own peak, in MB. */
export function megabytesOf(pid: number, field: "VmRSS" | "VmHWM" = "VmRSS"): number {
  const kilobytes = new RegExp(`${field}:\\s*(\\d+)`).exec(readProc(`${pid}/status`))?.[1];
  return hasProc ? Number(kilobytes ?? 0) / 1024 : NaN;
}

/** The nearest-rank percentile: a value that was measured. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!;
}

export function median(values: readonly number[]): number {
  return (
    (percentile(values, 0.5) -
      percentile(
        values.map((value) => -value),
        0.5,
      )) /
    2
  );
}

/** The sum as it is now, unless one process's peak between two samples was higher. */
function peakOfTree(pid: number): number {
  const tree = treeOf(pid);
  const resident = tree.reduce((sum, member) => sum + megabytesOf(member), 0);
  return Math.max(resident, ...tree.map((member) => megabytesOf(member, "VmHWM")));
}

function treeOf(pid: number): number[] {
  let threads: string[];
  try {
    threads = readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
  const children = threads.flatMap((thread) => readProc(`${pid}/task/${thread}/children`).split(" ").filter(Boolean));
  return [pid, ...children.flatMap((child) => treeOf(Number(child)))];
}

function childrenCpuSeconds(): number {
  // After the program's name come the state and then, 13 and 14 places on, the children's user and system time.
  const fields = readProc("self/stat")
    .replace(/^.*\) /, "")
    .split(" ");
  return (Number(fields[13]) + Number(fields[14])) / CLOCK_TICKS_PER_SECOND;
}

/** Empty when the process has ended. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}
