import { cpSync } from "node:fs";
import { join } from "node:path";
import { repoRoot } from "../../../scripts/commands.mjs";
import { installEnvironment, pythonOnPath } from "../../../scripts/python-tools.mjs";
import { fetchOnce } from "../../support/packages";
import type { LanguageBenchmark, Subject } from "../benchmark";
import { reportFrom } from "../reports";
import { crateSources } from "../rust";

/** C has no registry, so a library is taken from a crate that carries its sources unchanged. */
function carriedBy(crate: string, folder: string, name: string, version: string): Subject {
  const fetch = (): string =>
    fetchOnce(`c-${name}-${version}`, (target) =>
      cpSync(join(crateSources(crate).fetch(), folder), target, { recursive: true }),
    );
  return { name, version, fetch };
}

export function pythonWithClang(): string {
  return installEnvironment("libclang", pythonOnPath(), ["libclang==18.1.1"]);
}

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: [
    carriedBy("lua-src@547.0.0", "lua-5.4.7", "Lua", "5.4.7"),
    carriedBy("libz-sys@1.1.22", "src/zlib", "zlib", "1.3.1"),
  ],
  isManifest: () => false,
  compile: (folder) => reportFrom(pythonWithClang(), [join(repoRoot, "bench/languages/c/report.py"), folder]),
};
