/**
 * What tracing costs, and how true its edges are, on the test suites of four real projects.
 *
 *     npm run bench:tracing -- [--project NAME]... [--python VERSION]... [--repeats N] [--misses]
 *
 * `--repeats 0` scores the edges and times nothing.
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, posix } from "node:path";
import { parseArgs } from "node:util";
import { assetPath } from "../../src/platform/assets";
import {
  checkOutPythonProject,
  PYTHON_PROJECTS,
  type PythonCheckout,
  type PythonProject,
} from "../support/python-projects";

interface Share {
  hits: number;
  of: number;
}

interface Measurement {
  name: string;
  tests: number;
  plainSeconds: number;
  tracedSeconds: number;
  recall: Share;
  precision: Share;
}

interface ExportedEdge {
  from: { file: string };
  to: { file: string };
  indirect?: boolean;
}

const { values: options } = parseArgs({
  options: {
    project: { type: "string", multiple: true, default: PYTHON_PROJECTS.map(({ name }) => name) },
    // click 8.2 needs 3.10, so the fallback is measured on the newest Python that uses it.
    python: { type: "string", multiple: true, default: ["3.12", "3.11"] },
    repeats: { type: "string", default: "5" },
    misses: { type: "boolean", default: false },
  },
});
const repeats = Number(options.repeats);
if (!Number.isInteger(repeats) || repeats < 0) throw new Error("--repeats must be a whole number.");

function execute(program: string, args: string[], { root, env }: PythonCheckout): { seconds: number; output: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: root, env, encoding: "utf8", maxBuffer: 1 << 30 });
  // 1 is for failed tests, which are compared below.
  if (status !== 0 && !/\d+ passed/.test(stdout))
    throw new Error(`${args.join(" ")} exited with ${status}\n${stdout}${stderr}`);
  return { seconds: (performance.now() - start) / 1000, output: stdout };
}

function outcomesIn(output: string): string {
  return output
    .trim()
    .split("\n")
    .at(-1)!
    .match(/\d+ (passed|failed|skipped|xfailed|xpassed|errors?)/g)!
    .join(", ");
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

function score(
  project: PythonProject,
  checkout: PythonCheckout,
  edges: ExportedEdge[],
  show: "missed" | "wrong",
): Record<"recall" | "precision", Share> {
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
    const lines = execute(process.execPath, [...args, "--misses"], checkout).output.split("\n");
    for (const line of lines) if (line.startsWith(show)) console.error(line);
  }
  return JSON.parse(execute(process.execPath, [...args, "--json"], checkout).output) as Record<
    "recall" | "precision",
    Share
  >;
}

function measure(project: PythonProject, checkout: PythonCheckout): Measurement {
  const callweave = (...args: string[]): ReturnType<typeof execute> =>
    execute(
      process.execPath,
      [assetPath("dist", "cli.js"), "--store", join(checkout.root, "..", "store"), ...args],
      checkout,
    );
  const trace = (args: string[]): ReturnType<typeof execute> =>
    callweave("trace", "--python", checkout.python, "--", ...args);

  // The whole suite gives the edges. This run and the first plain one also warm the index and the caches of bytecode.
  const wholeSuite = outcomesIn(trace(["-q"]).output);
  const lines = callweave("export", "--format", "edges", "--provenance", "runtime").output.trim().split("\n");
  const edges = lines.map((line) => JSON.parse(line) as ExportedEdge);
  const direct = edges.filter((edge) => !edge.indirect);

  const pytestArgs = ["-q", ...(project.flakyTests ? ["-k", `not ${project.flakyTests}`] : [])];
  const plain = (): ReturnType<typeof execute> => execute(checkout.python, ["-m", "pytest", ...pytestArgs], checkout);
  const outcomes = repeats > 0 ? outcomesIn(plain().output) : wholeSuite;
  const pairs = Array.from({ length: repeats }, () => ({ plain: plain(), traced: trace(pytestArgs) }));
  const differing = pairs.map(({ traced }) => outcomesIn(traced.output)).find((traced) => traced !== outcomes);
  if (differing) throw new Error(`${project.name}: ${outcomes} without the tracer, but ${differing} with it.`);
  return {
    name: `${project.name} ${project.version}`,
    tests: outcomes.split(", ").reduce((sum, part) => sum + parseInt(part), 0),
    plainSeconds: median(pairs.map((pair) => pair.plain.seconds)),
    tracedSeconds: median(pairs.map((pair) => pair.traced.seconds)),
    recall: score(project, checkout, edges, "missed").recall,
    precision: score(project, checkout, direct, "wrong").precision,
  };
}

function pooled(all: Measurement[]): Measurement {
  const sum = (of: (one: Measurement) => number): number => all.reduce((total, one) => total + of(one), 0);
  const share = (key: "recall" | "precision"): Share => ({
    hits: sum((one) => one[key].hits),
    of: sum((one) => one[key].of),
  });
  return {
    name: "pooled",
    tests: sum((one) => one.tests),
    plainSeconds: sum((one) => one.plainSeconds),
    tracedSeconds: sum((one) => one.tracedSeconds),
    recall: share("recall"),
    precision: share("precision"),
  };
}

function row({ name, tests, plainSeconds, tracedSeconds, recall, precision }: Measurement): string {
  const percent = ({ hits, of }: Share): string => `${((100 * hits) / of).toFixed(1)}% (${hits}/${of})`;
  const times = [
    `${plainSeconds.toFixed(2)} s`,
    `${tracedSeconds.toFixed(2)} s`,
    `${(tracedSeconds / plainSeconds).toFixed(2)}×`,
  ];
  return `| ${[name, tests, ...times.map((time) => (repeats > 0 ? time : "")), percent(recall), percent(precision)].join(" | ")} |`;
}

const projects = options.project.map((name) => {
  const project = PYTHON_PROJECTS.find((known) => known.name === name);
  if (!project)
    throw new Error(
      `There is no project ${name}. Choose from ${PYTHON_PROJECTS.map((known) => known.name).join(", ")}.`,
    );
  return project;
});

console.log(
  `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}, median of ${options.repeats} runs`,
);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "callweave-bench-")));
try {
  for (const pythonVersion of options.python) {
    const checkouts = projects.map((project) =>
      checkOutPythonProject(project, join(scratch, pythonVersion, project.name, "project"), { pythonVersion }),
    );
    const measurements = projects.map((project, index) => measure(project, checkouts[index]!));
    console.log(`\nPython ${checkouts[0]!.pythonVersion}\n`);
    console.log("| project | tests | pytest | callweave trace | ratio | recall | precision of direct edges |");
    console.log("| --- | --: | --: | --: | --: | --: | --: |");
    for (const measurement of [...measurements, pooled(measurements)]) console.log(row(measurement));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
