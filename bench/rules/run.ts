/** Compares the verdicts of imported rules with the other tool's, on a checkout and with imports planted in it. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, posix, resolve } from "node:path";
import fc from "fast-check";
import { repoRoot } from "../../scripts/commands.mjs";
import { installEnvironment, pythonOnPath } from "../../scripts/python-tools.mjs";
import { npmProgram } from "../support/packages";
import { outputOf } from "../support/scores";
import { median } from "../speed/measure";

const USAGE = "usage: FOLDER import-linter|tach|dependency-cruiser SOURCE_FOLDER [PLANTS]";

interface Peer {
  command(sources: string): string[];
  ending: string;
  importOf(from: string, target: string, sources: string): string;
}

function pythonPeer(requirement: string, program: string, ...args: string[]): Peer {
  const folder = (): string => dirname(installEnvironment(`bench-${program}`, pythonOnPath(), [requirement]));
  const moduleOf = (path: string, sources: string): string =>
    posix
      .relative(posix.dirname(sources), path)
      .replace(/(\/__init__)?\.py$/, "")
      .replaceAll("/", ".");
  return {
    command: () => [join(folder(), program), ...args],
    ending: ".py",
    importOf: (_, target, sources) => `import ${moduleOf(target, sources)}`,
  };
}

const PEERS: Record<string, Peer> = {
  "import-linter": pythonPeer("import-linter==2.5", "lint-imports"),
  tach: pythonPeer("tach==0.32.2", "tach", "check", "--dependencies"),
  "dependency-cruiser": {
    command: (sources) => [
      process.execPath,
      join(npmProgram("dependency-cruiser", "16.10.4", "typescript@5.8.3"), "bin", "dependency-cruise.mjs"),
      "--config",
      ".dependency-cruiser.json",
      sources,
    ],
    ending: ".ts",
    importOf: (from, target) => `import "./${posix.relative(posix.dirname(from), target).replace(/\.ts$/, "")}";`,
  },
};

function run([program, ...args]: string[], cwd: string): { fails: boolean; seconds: number } {
  const startedAt = performance.now();
  const { status } = spawnSync(program!, args, { cwd });
  return { fails: status !== 0, seconds: (performance.now() - startedAt) / 1000 };
}

function main([folder, tool = "", sources, count = "20"]: string[]): void {
  const peer = PEERS[tool];
  if (!folder || !peer || !sources) throw new Error(USAGE);
  const scratch = mkdtempSync(join(tmpdir(), "callweave-rules-"));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const root = join(scratch, basename(resolve(folder)));
  cpSync(folder, root, { recursive: true, verbatimSymlinks: true });
  const callweave = [join(repoRoot, "dist", "cli.js"), "--root", root, "--store", join(scratch, "store")];
  writeFileSync(join(root, ".callweave.toml"), outputOf([...callweave, "import-rules"]));
  const files = spawnSync("git", ["ls-files", sources], { cwd: root, encoding: "utf8" })
    .stdout.split("\n")
    .filter((path) => path.endsWith(peer.ending));
  const plants = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...files), fc.constantFrom(...files))), {
    seed: 1,
    numRuns: Number(count),
  });
  const commands = [[process.execPath, ...callweave, "check"], peer.command(sources)];

  const results = [undefined, ...plants].map((planted) => {
    const path = planted && join(root, planted[0]);
    const text = path && readFileSync(path, "utf8");
    if (path) writeFileSync(path, `${text}\n${peer.importOf(...planted, sources)}\n`);
    const [ours, theirs] = commands.map((command) => run(command, root));
    if (path) writeFileSync(path, text!);
    if (ours!.fails !== theirs!.fails)
      console.error(`only ${ours!.fails ? "Callweave" : tool} fails on ${planted?.join(" -> ") ?? "the checkout"}`);
    return { ours: ours!, theirs: theirs! };
  });
  const seconds = (side: "ours" | "theirs"): string => median(results.map((each) => each[side].seconds)).toFixed(2);
  const equal = results.filter(({ ours, theirs }) => ours.fails === theirs.fails).length;
  const broken = results.filter(({ theirs }) => theirs.fails).length;
  console.log(
    `${equal} of ${results.length} verdicts equal, ${broken} of them failures; ${seconds("ours")} s against ${tool}'s ${seconds("theirs")} s`,
  );
}

main(process.argv.slice(2));
