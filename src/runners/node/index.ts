/** `node --test` starts a process for each file, which `hooks.ts` joins from inside. */
import { posix, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { scriptRunner } from "../scripts/script-runner";

/** What Node looks for when no file is named. */
const DEFAULT_PATTERNS = ["**/*{.,-,_}test.*", "**/test-*.*", "**/test.*", "**/test/**"];

export const node = scriptRunner({
  name: "node",
  module: "node:test",
  programs: /^node$/,
  optionsWithValue:
    /^(-[rC]|--(require|import|(experimental-)?loader|conditions|env-file|test-(reporter|reporter-destination|name-pattern|skip-pattern|concurrency|timeout|shard|isolation|global-setup)))$/,

  start({ home, folder, settings, options, targets }) {
    const own = options.filter((word) => word !== "--test");
    if (!settings.tests) return { args: ["--test", ...own, ...targets] };
    // Node runs any file that it is given, so those that it would not find by itself are left out here.
    const patterns = targets.map((word) => relative(home, resolve(home, word)).replaceAll(sep, "/"));
    const isFound = picomatch(
      targets.length > 0 ? patterns.flatMap((each) => [each || "**", posix.join(each, "**")]) : DEFAULT_PATTERNS,
    );
    const files = [...new Set(settings.tests.map((id) => id.split("::", 1)[0]!.slice(folder.length)))].filter((file) =>
      isFound(file),
    );
    return { args: files.length > 0 ? ["--test", ...own, ...files.map((file) => `./${file}`)] : ["--eval", ""] };
  },
});
