import type { Command } from "commander";
import type { Engine, FileChanges, UpdateSummary } from "../../engine/engine-api";
import { cloneIntoCache, isGitUrl } from "../../mcp/clones";
import { messageOf } from "../../model/errors";
import { counted } from "../../model/wording";
import type { GraphStatus } from "../../tools/graph/graph-status";
import { askTool, printAnswer, withListOptions } from "../answer";
import { collect, wholeNumber } from "../options";
import { notice, print, printJson, printLines, showStatusLine, warn } from "../output";
import { overviewLines } from "../overview";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";
import { addInitCommand } from "./init";

export function addIndexingCommands(program: Command): void {
  addInitCommand(program);

  program
    .command("index")
    .description("index a folder, or a shallow clone of a git URL")
    .argument("[source]", "a folder or a git URL (default: the root)")
    .option(
      "--lang <ids>",
      "only these languages, with commas, until the next `index`",
      (ids, earlier: string[] = []) => [...earlier, ...ids.split(",")],
    )
    .option("--rebuild", "ignore the saved graph")
    .action(index);

  program
    .command("update")
    .description("bring the graph up to date, and list the files that changed")
    .option("--dry-run", "only list them")
    .option("--json", "print the lists as JSON")
    .action(({ dryRun, json }: { dryRun?: boolean; json?: boolean }, command: Command) =>
      withEngine(
        command,
        async (engine, update) => {
          const { added, changed, deleted } = update ?? (await engine.pendingChanges());
          if (json) return printJson({ added, changed, deleted });
          const lists = Object.entries({ added, changed, deleted });
          printLines(lists.flatMap(([change, files]) => files.map((file) => `${change.padEnd(7)}  ${file}`)));
          notice(describeChanges({ added, changed, deleted }));
        },
        { asIs: dryRun },
      ),
    );

  program
    .command("watch")
    .description("keep the graph up to date until interrupted")
    .option("--debounce-ms <n>", "wait for this long a pause in the changes (default: 300)", wholeNumber)
    .option("--ignore <glob>", "leave these files out (may be repeated)", collect)
    .option("--embed", "keep the embeddings up to date too")
    .action((options: WatchOptions, command: Command) =>
      withEngine(command, (engine) => watch(engine, options), { ignore: options.ignore, isLong: true }),
    );

  withListOptions(program.command("stats").description("show what is indexed, and how much of it is resolved")).action(
    (_options: object, command: Command) => printAnswer(command, "graph_status", {}, overviewLines),
  );
}

function describeChanges({ added, changed, deleted }: FileChanges): string {
  if (added.length + changed.length + deleted.length === 0) return "The graph is up to date.";
  return `${counted(added.length, "file")} added, ${changed.length} changed, ${deleted.length} deleted.`;
}

async function printOverview(engine: Engine): Promise<void> {
  const { data, meta } = await askTool<GraphStatus>(engine.project, "graph_status", {});
  printLines(overviewLines(data));
  // Those come first that the configuration shows by itself, and every command has warned of them.
  meta.warnings.slice(engine.project.config.problems.length).forEach(warn);
}

async function index(
  source: string | undefined,
  options: { lang?: string[]; rebuild?: boolean },
  command: Command,
): Promise<void> {
  const isClone = source !== undefined && isGitUrl(source);
  if (isClone) showStatusLine("Cloning…");
  const root = isClone ? await cloneIntoCache(source) : source;
  const report = async (engine: Engine, update?: UpdateSummary): Promise<void> => {
    await printOverview(engine);
    notice(`Parsed ${counted(update!.parsed, "file")} in ${(update!.durationMs / 1000).toFixed(1)} s.`);
    if (isClone) notice(`Ask about it with --root ${JSON.stringify(engine.project.root)}.`);
  };
  await withEngine(command, report, {
    root,
    languages: options.lang,
    keepLanguages: true,
    rebuild: options.rebuild,
    isLong: true,
  });
}

interface WatchOptions {
  debounceMs?: number;
  ignore?: string[];
  embed?: boolean;
}

async function watch(engine: Engine, { debounceMs, embed }: WatchOptions): Promise<void> {
  const stopped = new AbortController();
  const interrupted = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  const onError = (error: unknown): void => {
    if (!stopped.signal.aborted) warn(messageOf(error));
  };
  let embedding: Promise<unknown> = Promise.resolve();
  const embedChanges = (): void => {
    if (!embed) return;
    embedding = import("../../search/embeddings/embed-project")
      .then(({ embedProject }) => embedProject(engine.project, { signal: stopped.signal, onProgress: showProgress }))
      .then(({ embedded }) => embedded > 0 && print(`Embedded ${counted(embedded, "symbol")}.`), onError);
  };
  const onUpdate = (update: UpdateSummary): void => {
    print(`${new Date().toTimeString().slice(0, 8)}  ${describeChanges(update)} (${Math.round(update.durationMs)} ms)`);
    embedChanges();
  };

  const stopWatching = await engine.watch({ debounceMs, onUpdate, onError });
  notice(`Watching ${engine.project.root}. Press Ctrl+C to stop.`);
  embedChanges();
  await interrupted;
  stopped.abort();
  await stopWatching();
  await embedding;
}
