import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../../src/platform/assets";
import type { PythonCheckout } from "../support/python-projects";
import type { Subject } from "./subjects";

const GIT_SETTINGS = ["user.name=bench", "user.email=bench@example.com", "commit.gpgSign=false"];

/** Runs the built command line in the checkout. */
export function callweave({ root, env }: PythonCheckout, store: string, ...args: string[]): void {
  const command = [assetPath("dist", "cli.js"), "--store", store, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    cwd: root,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  // Some tests of the applications fail as they are released.
  if (status !== 0 && !(status === 1 && args[0] === "trace"))
    throw new Error(`callweave ${args.join(" ")} exited with ${status}\n${stdout}${stderr}`);
}

export function commit(checkout: PythonCheckout): void {
  const git = (...args: string[]): unknown =>
    execFileSync("git", [...GIT_SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: checkout.root,
      stdio: "ignore",
    });
  git("init");
  writeFileSync(join(checkout.root, ".git", "info", "exclude"), "__pycache__\n.pytest_cache\n");
  git("add", "--all");
  git("commit", "-m", "Release");
}

export function trace(subject: Subject, checkout: PythonCheckout, store: string): void {
  const { flakyTests } = subject;
  const pytestArgs = ["-q", ...subject.pytestArgs, ...(flakyTests ? ["-k", `not ${flakyTests}`] : [])];
  console.error(`${subject.name}: tracing the suite.`);
  callweave(checkout, store, "trace", "--python", checkout.python, "--", ...pytestArgs);
}
