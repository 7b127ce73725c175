/** vitest is started through its own API, by `main.ts`, and `worker.ts` follows the tests in each worker. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { scriptRunner } from "../scripts/script-runner";

const COMMANDS = /^(run|watch|dev)$/;

export const vitest = scriptRunner({
  name: "vitest",
  module: "vitest",
  programs: /^vitest$/,
  configuration: /^vitest\.(config|workspace|projects)\.\w+$/,
  gathersProjects: /^vitest\.(workspace|projects)\.|\b(projects|workspace)\s*:/,
  optionsWithValue:
    /^(-[crt]|--(config|root|dir|mode|project|reporter|pool|shard|environment|exclude|testNamePattern|outputFile|retry|bail|workspace|tags-?[fF]ilter|\w+(Workers|Timeout|Concurrency)|coverage\.(provider|reporter|include|exclude|reportsDirectory)|sequence\.seed))$/,

  start({ installed, runFolder, options, targets }) {
    const { folder, version, major } = installed("vitest", 2);
    const main = join(runFolder, "vitest.mjs");
    const api = JSON.stringify(pathToFileURL(join(folder, "dist", "node.js")));
    writeFileSync(main, `await __callweave.runVitest(await import(${api}), ${JSON.stringify(folder)}, ${major});\n`);
    const filters = targets.filter((word, at) => at > 0 || !COMMANDS.test(word));
    return { version, args: [main, ...filters, ...options] };
  },
});
