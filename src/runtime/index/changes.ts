import { existsSync } from "node:fs";
import { join } from "node:path";
import { IgnoreFiles, verdictOf } from "../../indexing/git-ignore";
import { symbolId } from "../../model/graph";
import { filesOfFamily } from "../../runners/project-files";
import { RUNNERS } from "../../runners/registry";
import { configurationFiles, hashInputFile, UNKNOWN_HASH } from "../input-files";
import type { ChangesSinceTrace, Differences } from "../observations";
import type { TracedProject } from "../traced-project";
import type { Run } from "../traces/records";

export function changesSinceRun(run: Run, { root, graph }: TracedProject): ChangesSinceTrace {
  const sources = new Map(run.sources.map((source) => [source.path, source]));
  const files = differences(
    run.sources.map(({ path, hash }) => [path, hash]),
    filesOfFamily(graph, RUNNERS[run.suite.runner].family).map(({ path, hash }) => [path, hash]),
  );
  const touched = [...files.added, ...files.changed, ...files.deleted];
  const symbols = differences(
    touched.flatMap(
      (path) => sources.get(path)?.symbols.map(([name, hash]): Hashed => [symbolId(path, name), hash]) ?? [],
    ),
    touched.flatMap((path) => graph.symbolsIn(path).map(({ id, hash }): Hashed => [id, hash])),
  );
  const configuration = new Map(run.configuration);
  return {
    files,
    symbols,
    configuration: configurationFiles(root, run.suite, [...configuration.keys()]).filter(
      (path) => hashInputFile(root, path) !== (configuration.get(path) ?? ""),
    ),
    dataFiles: run.dataFiles
      .filter(([path, hash]) => hashInputFile(root, path) !== hash && !isOutput(path, hash))
      .map(([path]) => path),
  };

  /** What git ignores and the tests write, such as their own database or a folder of uploads, is no input. */
  function isOutput(path: string, hash: string): boolean {
    return (hash === UNKNOWN_HASH || path.endsWith("/")) && isIgnored(root, path);
  }
}

function isIgnored(root: string, path: string): boolean {
  const files = new IgnoreFiles(root);
  let [rules, reached] = [files.aboveRoot(), ""];
  for (const name of path.replace(/^\.\//, "").match(/[^/]+\/?/g) ?? []) {
    rules = files.inFolder(reached, rules, (entry) => existsSync(join(root, reached, entry)));
    reached += name;
    if (verdictOf(rules, reached)) return true;
  }
  return false;
}

type Hashed = [name: string, hash: string];

function differences(thenList: Hashed[], nowList: Hashed[]): Differences {
  const [then, now] = [new Map(thenList), new Map(nowList)];
  return {
    added: [...now.keys()].filter((name) => !then.has(name)),
    changed: [...now.keys()].filter((name) => then.has(name) && then.get(name) !== now.get(name)),
    deleted: [...then.keys()].filter((name) => !now.has(name)),
  };
}
