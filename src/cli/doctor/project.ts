// What is set up for one project, as its store is now.
import { accessSync, constants, existsSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { historyStatus } from "../../history/status";
import { configProblems, describeLeftOut, describeUnread, unreadShare } from "../../graph/left-out";
import type { Project } from "../../graph/project";
import { describeGap, traceGap } from "../../graph/trace-gap";
import { embeddingsStatus } from "../../search/embeddings/project-embeddings";
import { describeProblem } from "../../config/load-config";
import type { Engine } from "../../engine/engine-api";
import { measureText } from "../../indexing/measure-text";
import { languageOf } from "../../languages/registry";
import { readWorkingFile } from "../../platform/working-file";
import { AGENT_CLIENTS, agentSetup } from "../../mcp/setup/clients";
import { messageOf } from "../../model/errors";
import { counted, formatNumber } from "../../model/wording";
import { explainFileError } from "../../platform/file-errors";
import { Git, GitUnavailableError } from "../../platform/git";
import { findInterpreter } from "../../runners/python/interpreter";
import { broken, off, ok, type Verdict } from "./finding";

/** Nearly every project has a shell script or two. */
const NOTABLE_SHARE = 0.01;

export function configuration(project: Project): Verdict {
  const [{ file }, problems] = [project.config, configProblems(project)];
  if (!file) return off("no .callweave.toml, so no checks", "`callweave suggest-layers` drafts one.");
  if (problems.length === 0) return ok(file);
  const verdict = problems.some(({ severity }) => severity === "error") ? broken : off;
  return verdict(problems.map(describeProblem).join(" "));
}

export function store({ dataFolder, cacheFolder }: Project): Verdict {
  const folders = [...new Set([cacheFolder, dataFolder])];
  const fix = "Name another folder with --store or CALLWEAVE_STORE.";
  for (const folder of folders) {
    let nearest = folder;
    while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
    try {
      if (!statSync(nearest).isDirectory()) return broken(`${nearest} is not a folder`, fix);
      accessSync(nearest, constants.W_OK);
    } catch (error) {
      return broken(`${folder} cannot be written: ${explainFileError(error)}`, fix);
    }
  }
  return ok(folders.join(" and "));
}

export async function graph(engine: Engine): Promise<Verdict> {
  const files = engine.project.graph.files();
  const { added, changed, deleted } = await engine.pendingChanges();
  const behind = added.length + changed.length + deleted.length;
  if (files.length === 0 && behind === 0) {
    return off("no source files", "Pass --root, or see what .gitignore and .callweave.toml exclude.");
  }
  if (files.length === 0) return off(`${counted(behind, "file")} to index`, "Run `callweave index`.");
  const incomplete = files.filter(({ status }) => status !== "indexed").length;
  const lag =
    behind > 0 ? `${formatNumber(behind)} changed since, which the next command catches up with` : "up to date";
  const detail = `${counted(files.length, "file")}, ${lag}`;
  return incomplete > 0
    ? off(`${detail}; ${formatNumber(incomplete)} skipped or partly parsed`, "`callweave stats` lists them.")
    : ok(detail);
}

export async function unreadSource(engine: Engine): Promise<Verdict> {
  const { project } = engine;
  const { added } = await engine.pendingChanges();
  // The doctor indexes nothing, so files that are not in the graph yet are counted here.
  const pending = added
    .filter((path) => languageOf(path))
    .map((path) => measureText(readWorkingFile(project.root, path) ?? "", project.config.config.limits));
  const linesRead = [...project.graph.files(), ...pending.filter(({ problem }) => !problem)].reduce(
    (sum, { lines }) => sum + lines,
    0,
  );
  const share = unreadShare(project, linesRead);
  const fixes = [
    ...(share.share >= NOTABLE_SHARE
      ? ["Calls in these are not in the graph. An answer names those that spell its symbol."]
      : []),
    ...describeLeftOut(project),
  ];
  return fixes.length > 0 ? off(describeUnread(share), fixes.join(" ")) : ok(describeUnread(share));
}

export async function history(project: Project): Promise<Verdict> {
  try {
    await Git.open(project.root);
  } catch (error) {
    if (!(error instanceof GitUnavailableError)) throw error;
    return off(error.message, "History, hotspots, `affected` and `review` need git.");
  }
  const { read_at: readAt, commits, cut_by: cutBy } = historyStatus(project);
  if (cutBy === "shallow")
    return off(`a shallow clone with ${counted(commits, "commit")}`, "Run `git fetch --unshallow`.");
  return ok(readAt ? `${counted(commits, "commit")} read` : "a repository, whose history is read on first use");
}

export async function pytest({ root }: Project, python: string | undefined): Promise<Verdict> {
  try {
    const { path, origin } = await findInterpreter(root, { python });
    return ok(`in ${path} (${origin})`);
  } catch (error) {
    return (python ? broken : off)(messageOf(error));
  }
}

export function traces(project: Project): Verdict {
  const summary = project.runtime.summary();
  if (!summary) return off("none, so only static calls are known", "Run `callweave trace`.");
  const detail = `${counted(summary.tests, "test")}, traced at ${summary.tracedAt}`;
  const gap = traceGap(project);
  if (gap) return off(`${detail}. ${describeGap(gap)}`, "Run `callweave trace` on the whole suite.");
  return summary.staleEdges > 0
    ? off(`${detail}; ${counted(summary.staleEdges, "call")} stale`, "Run `callweave trace` again.")
    : ok(detail);
}

export async function embeddings(project: Project): Promise<Verdict> {
  const status = await embeddingsStatus(project);
  if (!status)
    return off("none, so search goes by text alone", "`callweave embed` downloads a model and adds search by meaning.");
  const detail = `${formatNumber(status.embedded)} of ${counted(status.symbols, "symbol")}, by ${status.model}`;
  return status.embedded < status.symbols ? off(detail, "Run `callweave embed`.") : ok(detail);
}

export function agents({ root }: Project): Verdict {
  const connected = AGENT_CLIENTS.map((client) => agentSetup(client, root, { command: "", args: [] })).filter(
    ({ file, keys: [, name] }) =>
      statSync(file, { throwIfNoEntry: false })?.isFile() &&
      new RegExp(`"${name}"\\s*:|\\.${name}\\]`).test(readFileSync(file, "utf8")),
  );
  if (connected.length > 0) return ok(`set up for ${connected.map(({ title }) => title).join(", ")}`);
  return off(
    "no agent's file here names Callweave",
    "`callweave init --client NAME --write` adds it. The VS Code extension needs no file.",
  );
}
