import { spawnSync } from "node:child_process";

export interface RunnerProcess {
  pid: number;
  /** It has a process group of its own, which holds all that it started. */
  leadsGroup: boolean;
}

/** Returns whether anything was there to take the signal. Signal 0 only asks that. */
export function signalRunner({ pid, leadsGroup }: RunnerProcess, signal: NodeJS.Signals | 0): boolean {
  // Windows has neither groups nor a polite signal.
  if (process.platform === "win32" && signal !== 0) {
    return spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true }).status === 0;
  }
  try {
    return process.kill(leadsGroup ? -pid : pid, signal);
  } catch {
    return false;
  }
}
