// Finds or fetches micromamba, which installs the Pythons and the code-server of the tests.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repoRoot } from "./commands.mjs";

const RELEASE = "https://github.com/mamba-org/micromamba-releases/releases/latest/download/";
const DOWNLOAD_TIMEOUT_MS = 300_000;

/** @type {Record<string, string | undefined>} */
const BUILDS = {
  "linux x64": "linux-64",
  "linux arm64": "linux-aarch64",
  "darwin x64": "osx-64",
  "darwin arm64": "osx-arm64",
  "win32 x64": "win-64",
};

const FETCHED_COPY = join(repoRoot, ".tools", process.platform === "win32" ? "micromamba.exe" : "micromamba");

/** @returns {string | undefined} */
export function findMicromamba() {
  return ["micromamba", FETCHED_COPY].find((program) => spawnSync(program, ["--version"]).status === 0);
}

/** @param {URL} url @returns {Promise<Buffer>} */
async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** @param {string} release The URL of a release's files. @param {string} file @returns {Promise<void>} */
export async function downloadMicromamba(release, file) {
  const build = BUILDS[`${process.platform} ${process.arch}`];
  if (!build) throw new Error(`there is no build for ${process.platform} on ${process.arch}`);
  const program = await download(new URL(`micromamba-${build}`, release));
  const hash = String(await download(new URL(`micromamba-${build}.sha256`, release))).trim();
  if (createHash("sha256").update(program).digest("hex") !== hash) throw new Error("it does not match its hash");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, program, { mode: 0o755 });
}

/** Much runs without it, so a failure is only reported. @returns {Promise<void>} */
export async function installMicromamba() {
  if (findMicromamba()) return;
  console.error(`Installing micromamba as ${FETCHED_COPY}`);
  try {
    await downloadMicromamba(RELEASE, FETCHED_COPY);
  } catch (error) {
    console.error(`micromamba could not be fetched, so only the Pythons on PATH are tested: ${error}`);
  }
}
