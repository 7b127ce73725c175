/** jest runs from its own command line and configuration, unchanged. `hooks.ts` joins it from inside. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptRunner } from "../scripts/script-runner";

/** These build jest's configuration, and pass their arguments on. They watch unless told not to. */
const FRONTS: Record<string, string | undefined> = { "react-scripts": "react-scripts", craco: "@craco/craco" };

export const jest = scriptRunner({
  name: "jest",
  module: "@jest/globals",
  programs: /^(jest|react-scripts|craco)$/,
  configuration: /^jest\.config\.\w+$/,
  gathersProjects: /\bprojects"?\s*:/,
  optionsWithValue:
    /^(-[ctw]|--(config|rootDir|roots|env|shard|seed|preset|filter|reporters|outputFile|maxWorkers|maxConcurrency|(select|ignore)Projects|projects|test(NamePattern|PathPatterns?|PathIgnorePatterns|Timeout|Environment|Match|Regex|Sequencer)|coverage(Provider|Directory|Reporters)|cacheDirectory|setupFiles\w*|changedSince))$/,

  start({ installed, program, runFolder, settings, options, targets, color }) {
    const front = FRONTS[program];
    const { bin } = installed(front ?? "jest");
    const { version, major } = installed("jest", 27);
    const filter = join(runFolder, "filter.cjs");
    const listed = major >= 30 ? "" : ".map((test) => ({ test }))";
    writeFileSync(
      filter,
      `module.exports = (paths) => ({ filtered: paths.filter(__callweave.isWantedFile)${listed} });\n`,
    );
    return {
      version,
      args: [
        ...(front ? [bin, "test", "--watchAll=false"] : [bin]),
        // Before the options, some of which take all the words that follow.
        ...targets.filter((word) => !front || word !== "test"),
        ...(settings.tests ? [`--filter=${filter}`, "--passWithNoTests"] : []),
        ...(color ? ["--colors"] : []),
        ...options,
      ],
    };
  },
});
