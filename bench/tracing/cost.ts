/** Times a suite plain, traced, and under the other tools that record what each test runs. It needs bash. */
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { PythonCheckout } from "../support/python-projects";
import { envWith } from "../support/test-recorders";

export const WAYS = ["pytest", "callweave trace", "its pytest alone", "coverage.py", "pytest-testmon"] as const;
export type Way = (typeof WAYS)[number];

export interface Cost {
  name: string;
  tests: number;
  /** Medians. */
  seconds: Record<Way, number>;
}

export interface TimedSuite {
  name: string;
  checkout: PythonCheckout;
  pytestArgs: string[];
  /** What starts `callweave`. */
  callweave: string[];
}

interface Timed {
  wall: number;
  cpu: number;
  outcomes: string;
  stderr: string;
}

function timed(words: string[], { root, env }: PythonCheckout): Timed {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@"';
  // Node reads these certificates at every start, which few users' does.
  const options = { cwd: root, env: { ...env, NODE_EXTRA_CA_CERTS: undefined }, maxBuffer: 1 << 30 };
  const { stdout, stderr } = spawnSync("bash", ["-c", script, "bash", ...words], { ...options, encoding: "utf8" });
  const lastLine = (text: string): string => text.trim().split("\n").at(-1)!;
  const outcomes = lastLine(stdout).match(/\d+ (passed|failed|skipped|xfailed|xpassed|errors?)/g);
  if (!outcomes) throw new Error(`${words.join(" ")} ran no test.\n${stdout}${stderr}`);
  const [wall, user, system] = lastLine(stderr).split(" ").map(Number);
  return { wall: wall!, cpu: user! + system!, outcomes: outcomes.join(", "), stderr };
}

/** The graph and the tracer's cache of bytecode must be warm. */
export function costOf(
  { name, checkout, pytestArgs, callweave }: TimedSuite,
  clock: "wall" | "cpu",
  repeats: number,
): Cost {
  const pytest = (env: PythonCheckout["env"], ...args: string[]): Timed =>
    timed([checkout.python, "-m", "pytest", ...pytestArgs, ...args], { ...checkout, env });
  const [withCoverage, withTestmon] = [envWith("pytest-cov", checkout), envWith("testmon", checkout)];
  const { outcomes } = pytest(checkout.env);
  const rounds = Array.from({ length: repeats }, (): Record<Way, number> => {
    const plain = pytest(checkout.env);
    const traced = timed(
      [...callweave, "--timings", "trace", "--python", checkout.python, "--", ...pytestArgs],
      checkout,
    );
    if (traced.outcomes !== outcomes) throw new Error(`${name}: ${outcomes} plain, but ${traced.outcomes} traced.`);
    const ownMs = Number(/^total .* ([\d,]+) ms of CPU/m.exec(traced.stderr)![1]!.replaceAll(",", ""));
    const coverage = pytest(withCoverage, "--cov=.", "--cov-context=test", "--cov-report=", "--cov-fail-under=0");
    for (const file of readdirSync(checkout.root))
      if (file.startsWith(".testmondata")) rmSync(join(checkout.root, file));
    const testmon = pytest(withTestmon, "--testmon-noselect");
    return {
      pytest: plain[clock],
      "callweave trace": traced[clock],
      "its pytest alone": clock === "cpu" ? traced.cpu - ownMs / 1000 : NaN,
      "coverage.py": coverage[clock],
      "pytest-testmon": testmon[clock],
    };
  });
  const median = (way: Way): number => rounds.map((round) => round[way]).sort((a, b) => a - b)[repeats >> 1]!;
  return { name, tests: outcomes.split(", ").reduce((sum, part) => sum + parseInt(part), 0), seconds: byWay(median) };
}

function byWay(of: (way: Way) => number): Cost["seconds"] {
  return Object.fromEntries(WAYS.map((way) => [way, of(way)])) as Cost["seconds"];
}

export function pooledCost(name: string, all: Cost[]): Cost {
  const sum = (of: (one: Cost) => number): number => all.reduce((total, one) => total + of(one), 0);
  return { name, tests: sum(({ tests }) => tests), seconds: byWay((way) => sum(({ seconds }) => seconds[way])) };
}

export function costRow({ name, tests, seconds }: Cost): string {
  const ratios = WAYS.slice(1).map((way) => (seconds[way] ? `${(seconds[way] / seconds.pytest).toFixed(2)}×` : ""));
  return `| ${[name, tests, `${seconds.pytest.toFixed(2)} s`, ...ratios].join(" | ")} |`;
}
