/** Fetches pinned packages into `.tools/packages`, once. Each function returns a folder: copy it before changing it. */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { extract } from "tar";
import { npm, run } from "../../scripts/commands.mjs";
import { pythonOnPath, toolFolder } from "../../scripts/python-tools.mjs";

/** Only results go to a benchmark's stdout. */
const QUIET = { stdio: ["ignore", "ignore", "inherit"] } satisfies Parameters<typeof run>[2];

/** The files of a wheel, as they are installed. */
export function pypiWheel(name: string, version: string): string {
  return fetchOnce(`wheel-${name}-${version}`, (folder, scratch) => {
    const wheel = pipDownload(`${name}==${version}`, "--only-binary=:all:", scratch);
    run(pythonOnPath(), ["-m", "zipfile", "-e", wheel, folder], QUIET);
  });
}

/** A source release, with its tests. */
export function pypiSource(name: string, version: string): string {
  return fetchOnce(`sdist-${name}-${version}`, (folder, scratch) => {
    const file = pipDownload(`${name}==${version}`, `--no-binary=${name}`, scratch);
    extract({ file, cwd: folder, strip: 1, sync: true });
  });
}

/** The files of an npm package, without its dependencies. */
export function npmPackage(name: string, version: string): string {
  return fetchOnce(`npm-${name}-${version}`, (folder, scratch) => {
    npm(["pack", "--silent", `${name}@${version}`], { ...QUIET, cwd: scratch });
    extract({ file: onlyFileIn(scratch), cwd: folder, strip: 1, sync: true });
  });
}

/** An npm package that is to be run, installed with its dependencies. */
export function npmProgram(name: string, version: string, ...beside: string[]): string {
  const prefix = fetchOnce(`program-${name}-${version}`, (folder) => {
    writeFileSync(join(folder, "package.json"), "{}");
    npm(["install", "--silent", "--ignore-scripts", "--no-audit", `${name}@${version}`, ...beside], {
      ...QUIET,
      cwd: folder,
    });
  });
  return join(prefix, "node_modules", name);
}

function pipDownload(requirement: string, form: string, scratch: string): string {
  const options = ["--quiet", "--no-deps", "--ignore-requires-python", form, "--dest", scratch];
  run(pythonOnPath(), ["-m", "pip", "download", ...options, requirement], QUIET);
  return onlyFileIn(scratch);
}

function onlyFileIn(folder: string): string {
  return join(folder, readdirSync(folder)[0]!);
}

/** The folder appears only when it is complete, so an interrupted fetch is simply made again. */
export function fetchOnce(name: string, fill: (folder: string, scratch: string) => void): string {
  const target = join(toolFolder("packages"), name.replace(/[@/]/g, "_"));
  if (existsSync(target)) return target;
  console.error(`Fetching ${name}`);
  mkdirSync(dirname(target), { recursive: true });
  const staging = mkdtempSync(`${target}.`);
  try {
    const [folder, scratch] = [join(staging, "content"), join(staging, "scratch")];
    mkdirSync(folder);
    mkdirSync(scratch);
    fill(folder, scratch);
    if (!existsSync(target)) renameSync(folder, target);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return target;
}
