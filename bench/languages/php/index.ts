import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { repoRoot } from "../../../scripts/commands.mjs";
import { scratchFolder } from "../../speed/corpora";
import type { LanguageBenchmark } from "../benchmark";
import { recordTests, reportOfRun, spellsWord } from "../recordings";

const SETTINGS = `
auto_prepend_file="${join(repoRoot, "bench/languages/php/record.php")}"
memory_limit=-1
xdebug.mode=trace,coverage
xdebug.start_with_request=no
xdebug.use_compression=0
xdebug.var_display_max_depth=0
xdebug.var_display_max_data=0
`;

function spells(text: string, name: string): boolean {
  return spellsWord(text, name) || (name === "__construct" && /\bnew\s+[\\\w]/.test(text));
}

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: [],
  sources: /\.php$/,
  isManifest: (path) => path === "composer.json",
  compile(folder, request) {
    const settings = scratchFolder();
    writeFileSync(join(settings, "record.ini"), SETTINGS);
    // An empty entry keeps the folder that PHP reads anyway.
    const recordings = recordTests(folder, request, { PHP_INI_SCAN_DIR: delimiter + settings });
    return reportOfRun(folder, request.files, recordings, spells);
  },
};
