import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { run } from "../../../scripts/commands.mjs";
import { toolFolder } from "../../../scripts/python-tools.mjs";
import { scratchFolder } from "../../speed/corpora";
import { fetchOnce } from "../../support/packages";
import type { LanguageBenchmark, Subject } from "../benchmark";
import { readLsif } from "./lsif";
import { reportOf } from "./report";

const TOOLCHAIN = "1.95.0";
const COMPONENTS = ["--profile", "minimal", "--component", "rust-analyzer,rust-src"];

/** Runs a program of the pinned toolchain, which is kept in .tools. */
function rust(args: string[], cwd: string): string {
  const env = { ...process.env, RUSTUP_HOME: toolFolder("rustup") };
  run("rustup", ["--quiet", "toolchain", "install", TOOLCHAIN, ...COMPONENTS, "--no-update", "--no-self-update"], {
    env,
    stdio: ["ignore", "ignore", "inherit"],
  });
  return run("rustup", ["run", TOOLCHAIN, ...args], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 2 ** 30,
  });
}

/** @param specifier such as `semver@1.0.26` */
export function crateSources(specifier: string): Subject {
  const [name = "", version] = specifier.split("@");
  if (!version) throw new Error(`${specifier} is neither a folder nor CRATE@VERSION.`);
  const fetch = (): string =>
    fetchOnce(`crate-${name}-${version}`, (folder, scratch) => {
      mkdirSync(join(scratch, "src"));
      writeFileSync(join(scratch, "src", "lib.rs"), "");
      const manifest = `[package]\nname = "user"\nedition = "2021"\n[workspace]\n[dependencies]\n${name} = "=${version}"\n`;
      writeFileSync(join(scratch, "Cargo.toml"), manifest);
      const { packages } = JSON.parse(rust(["cargo", "metadata", "--quiet", "--format-version=1"], scratch)) as {
        packages: { name: string; manifest_path: string }[];
      };
      cpSync(dirname(packages.find((each) => each.name === name)!.manifest_path), folder, { recursive: true });
    });
  return { name, version, fetch };
}

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: ["toml_edit@0.22.27", "ignore@0.4.23"].map(crateSources),
  packageNamed: crateSources,
  isManifest: (path) => /(?:^|\/)Cargo\.toml$/.test(path),
  compile(folder) {
    // Cargo writes a lock file and runs build scripts.
    const copy = scratchFolder();
    cpSync(folder, copy, { recursive: true });
    return reportOf(readLsif(rust(["rust-analyzer", "lsif", "."], copy), copy), folder);
  },
};
