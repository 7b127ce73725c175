/**
 * What tracing costs, and how true its edges are, on the test suites of four libraries. An application is only timed.
 *
 *     npm run bench:tracing -- [--project NAME]... [--python VERSION]... [--repeats N] [--cpu] [--misses]
 *
 * `--repeats 0` scores the edges and times nothing. `--cpu` counts the CPU time of all processes, for a busy machine.
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, posix } from "node:path";
import { parseArgs } from "node:util";
import { assetPath } from "../../src/platform/assets";
import { checkOutApplication, PYTHON_APPLICATIONS } from "../support/python-applications";
import {
  checkOutPythonProject,
  PYTHON_PROJECTS,
  type PythonCheckout,
  type PythonProject,
} from "../support/python-projects";
import { type Cost, costOf, costRow, pooledCost, WAYS } from "./cost";

const APPLICATION = "flaskbb";
const NAMES = [...PYTHON_PROJECTS.map(({ name }) => name), APPLICATION];

interface Share {
  hits: number;
  of: number;
}

type Score = Record<"recall" | "precision", Share>;

interface ExportedEdge {
  from: { file: string };
  to: { file: string };
  indirect?: boolean;
}

const { values: options } = parseArgs({
  options: {
    project: { type: "string", multiple: true, default: NAMES },
    // click 8.2 needs 3.10, so the fallback is measured on the newest Python that uses it.
    python: { type: "string", multiple: true, default: ["3.12", "3.11"] },
    repeats: { type: "string", default: "5" },
    cpu: { type: "boolean", default: false },
    misses: { type: "boolean", default: false },
  },
});
const repeats = Number(options.repeats);
if (!Number.isInteger(repeats) || repeats < 0) throw new Error("--repeats must be a whole number.");

function execute([program, ...args]: string[], { root, env }: PythonCheckout): string {
  const { status, stdout, stderr } = spawnSync(program!, args, {
    cwd: root,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  // 1 is for failed tests, which the timing compares.
  if (status !== 0 && !/\d+ passed/.test(stdout))
    throw new Error(`${args.join(" ")} exited with ${status}\n${stdout}${stderr}`);
  return stdout;
}

function score(
  project: PythonProject,
  checkout: PythonCheckout,
  edges: ExportedEdge[],
  show: "missed" | "wrong",
): Score {
  const inSource = <End extends { file: string }>(end: End): End => ({
    ...end,
    file: posix.relative(project.sourceFolder, end.file),
  });
  const file = join(checkout.root, "..", "edges.jsonl");
  writeFileSync(
    file,
    edges.map((edge) => JSON.stringify({ ...edge, from: inSource(edge.from), to: inSource(edge.to) })).join("\n"),
  );
  const truth = assetPath("bench", "accuracy", "truth", `${project.name}-${project.version}.json.gz`);
  const args = [assetPath("bench", "accuracy", "score.mjs"), truth, join(checkout.root, project.sourceFolder), file];
  if (options.misses) {
    const lines = execute([process.execPath, ...args, "--misses"], checkout).split("\n");
    for (const line of lines) if (line.startsWith(show)) console.error(line);
  }
  return JSON.parse(execute([process.execPath, ...args, "--json"], checkout)) as Score;
}

function callweaveFor({ root }: PythonCheckout): string[] {
  return [process.execPath, assetPath("dist", "cli.js"), "--store", join(root, "..", "store")];
}

/** It also warms the index and the cache of bytecode. */
function traceOnce(checkout: PythonCheckout, pytestArgs: string[]): void {
  execute([...callweaveFor(checkout), "trace", "--python", checkout.python, "--", "-q", ...pytestArgs], checkout);
}

function scoreEdges(project: PythonProject, checkout: PythonCheckout): Score {
  const lines = execute(
    [...callweaveFor(checkout), "export", "--format", "edges", "--provenance", "runtime"],
    checkout,
  );
  const edges = lines
    .trim()
    .split("\n")

    // The scorer leaves out the links that the source shows through a channel, but these calls were seen.
    .map((line) => ({ ...(JSON.parse(line) as ExportedEdge), channel: undefined }));
  const direct = edges.filter((edge) => !edge.indirect);
  return {
    recall: score(project, checkout, edges, "missed").recall,
    precision: score(project, checkout, direct, "wrong").precision,
  };
}

function time(name: string, checkout: PythonCheckout, args: string[]): Cost {
  const suite = { name, checkout, pytestArgs: ["-q", ...args], callweave: callweaveFor(checkout) };
  const cost = costOf(suite, options.cpu ? "cpu" : "wall", repeats);
  console.log(costRow(cost));
  return cost;
}

function printHeading(python: string): void {
  console.log(`\nPython ${python}\n`);
  if (repeats > 0) console.log(`| project | tests | ${WAYS.join(" | ")} |\n| --- |${" --: |".repeat(WAYS.length + 1)}`);
}

function measureLibraries(projects: PythonProject[], pythonVersion: string, folder: string): void {
  const checkouts = projects.map((project) =>
    checkOutPythonProject(project, join(folder, project.name, "project"), { pythonVersion }),
  );
  printHeading(checkouts[0]!.pythonVersion);
  const costs: Cost[] = [];
  const scores = projects.map((project, at) => {
    const { name, version, flakyTests } = project;
    traceOnce(checkouts[at]!, []);
    const found = scoreEdges(project, checkouts[at]!);
    if (repeats > 0)
      costs.push(time(`${name} ${version}`, checkouts[at]!, flakyTests ? ["-k", `not ${flakyTests}`] : []));
    return found;
  });
  if (repeats > 0) console.log(`${costRow(pooledCost("pooled", costs))}\n`);
  for (const key of ["recall", "precision"] as const) {
    const [hits, of] = (["hits", "of"] as const).map((part) => scores.reduce((sum, one) => sum + one[key][part], 0));
    const each = scores.map((one, at) => `${projects[at]!.name} ${one[key].hits}/${one[key].of}`);
    console.log(`${key}: ${((100 * hits!) / of!).toFixed(1)}% (${hits}/${of}): ${each.join(", ")}`);
  }
}

function timeApplication(folder: string): void {
  const application = PYTHON_APPLICATIONS.find(({ name }) => name === APPLICATION)!;
  const checkout = checkOutApplication(application, join(folder, "project"));
  printHeading(checkout.pythonVersion);
  traceOnce(checkout, application.pytestArgs);
  time(`${APPLICATION} ${application.version}`, checkout, application.pytestArgs);
}

const unknown = options.project.find((name) => !NAMES.includes(name));
if (unknown !== undefined) throw new Error(`There is no project ${unknown}. Choose from ${NAMES.join(", ")}.`);
const libraries = PYTHON_PROJECTS.filter(({ name }) => options.project.includes(name));

const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`;
console.log(`${machine}, ${options.cpu ? "CPU" : "wall"} time, median of ${repeats} runs`);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "callweave-bench-")));
try {
  for (const version of libraries.length > 0 ? options.python : [])
    measureLibraries(libraries, version, join(scratch, version));
  if (options.project.includes(APPLICATION) && repeats > 0) timeApplication(join(scratch, APPLICATION));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
