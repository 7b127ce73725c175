/** The tools that run tests which are selected from the source alone, by file. Nothing is traced. */
import { groupBy } from "../model/collections";
import type { BuildTool } from "./build-tool";
import { cargo } from "./cargo";
import { go } from "./go";
import { gradle } from "./gradle";
import { maven } from "./maven";
import type { Command, ProjectFiles } from "./runner";

export const BUILD_TOOLS: readonly BuildTool[] = [go, cargo, maven, gradle];

export interface Builds {
  /** Each with the name of its tool. */
  commands: (Command & { tool: string })[];
  /** The files that no tool takes. */
  unplaced: string[];
}

/** @param args The user's, for the tool. */
export function buildsFor(project: ProjectFiles, files: readonly string[], args: readonly string[]): Builds {
  const builds: Builds = { commands: [], unplaced: [...files] };
  for (const tool of BUILD_TOOLS) {
    const byHome = groupBy(builds.unplaced, (file) => tool.homeOf(project.root, file));
    builds.unplaced = byHome.get(undefined) ?? [];
    for (const [home, own] of byHome) {
      if (home === undefined) continue;
      builds.commands.push(
        ...tool.commands(project, home, own, args).map((command) => ({ ...command, env: {}, tool: tool.name })),
      );
    }
  }
  return builds;
}
