import { join } from "node:path";
import { repoRoot } from "../../../scripts/commands.mjs";
import type { LanguageBenchmark } from "../benchmark";
import { pythonWithClang } from "../c";
import { listFile, reportFrom } from "../reports";

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: [],
  sources: /(?<!\.in)\.(?:cc|cpp|cxx)$/,
  isManifest: () => false,
  compile: (folder, { files }) =>
    reportFrom(pythonWithClang(), [join(repoRoot, "bench/languages/cpp/report.py"), folder, listFile(files)]),
};
