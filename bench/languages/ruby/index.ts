import { join } from "node:path";
import { repoRoot } from "../../../scripts/commands.mjs";
import type { LanguageBenchmark } from "../benchmark";
import { recordTests, reportOfRun, spellsWord } from "../recordings";

function spells(text: string, name: string): boolean {
  if (name === "initialize") return spellsWord(text, "new") || spellsWord(text, "super");
  return /^\w/.test(name) && (spellsWord(text, name.replace(/=$/, "")) || spellsWord(text, "super"));
}

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: [],
  sources: /\.rb$/,
  isManifest: (path) => /(?:^|\/)Gemfile$|\.gemspec$/.test(path),
  compile(folder, request) {
    const RUBYOPT = `-r${join(repoRoot, "bench/languages/ruby/record.rb")} ${process.env.RUBYOPT ?? ""}`;
    return reportOfRun(folder, request.files, recordTests(folder, request, { RUBYOPT }), spells);
  },
};
