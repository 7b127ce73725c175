import { cpSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../scripts/commands.mjs";
import { getOrCreate } from "../../src/model/collections";
import { callweaveOn, type Contender, peerOn, RELEASE, releasedCli } from "./contenders";
import { copyOf, type Corpus, distinctCopiesOf, DJANGO, edit, HOME_ASSISTANT } from "./corpora";
import { type Command, measure, type Measurement, median } from "./measure";
import type { Row } from "./table";

export interface Settings {
  runs: number;
  withPeer: boolean;
}

type Medians = Omit<Measurement, "stdout">;
/** Callweave's, and where they ran the peer's and the last release's. */
type Pair<T> = [T, T?, T?];

/** Short commands are noisier, and cheap to repeat. */
const SHORT_RUNS_PER_RUN = 3;

const coldResults = new Map<Corpus, Promise<{ contenders: Pair<Contender>; medians: Pair<Medians> }>>();

export async function coldIndex(corpus: Corpus, settings: Settings): Promise<Row[]> {
  const [ours, peer, released] = (await cold(corpus, settings)).medians;
  const what = `cold index, ${corpus.name}`;
  return [
    { what: `${what}: wall time`, unit: "s", ours: ours.seconds, peer: peer?.seconds, target: 1, ofPeer: true },
    {
      what: `${what}: against ${RELEASE.name}`,
      unit: "×",
      ours: ours.seconds / (released?.seconds ?? NaN),
      target: 0.55,
    },
    { what: `${what}: CPU time`, unit: "s", ours: ours.cpuSeconds, peer: peer?.cpuSeconds },
    { what: `${what}: memory`, unit: "MB", ours: ours.megabytes, peer: peer?.megabytes, target: 1, ofPeer: true },
  ];
}

export async function commandLine(settings: Settings): Promise<Row[]> {
  const { contenders } = await cold(DJANGO, settings);
  const runs = settings.runs * SHORT_RUNS_PER_RUN;
  const edits = await inTurns(contenders, runs, ({ root, update }, run) => {
    addCall(root, run);
    return update;
  });
  // Both must have seen the edits, or the times above are for nothing.
  await inTurns(contenders, 1, (tool) => tool.callers("is_protected_type"), /filepath_to_uri/);
  const callers = await inTurns(contenders, runs, (tool) => tool.callers("force_str"), /smart_str/);
  const row = (what: string, [ours, peer]: Pair<Medians>, target: number): Row[] => [
    { what: `${what}: wall time`, unit: "s", ours: ours.seconds, peer: peer?.seconds, target, ofPeer: true },
    { what: `${what}: CPU time`, unit: "s", ours: ours.cpuSeconds, peer: peer?.cpuSeconds },
  ];
  return [...row("one edit, from the CLI", edits, 0.5), ...row("`callers`, from the CLI", callers, 1)];
}

/** One uncommitted edit that the saved graph has seen, as it has with the editor open. */
export async function afterOneEdit({ runs }: Settings): Promise<Row[]> {
  const tool = callweaveOn(copyOf(DJANGO));
  const git = (...args: string[]): string =>
    run("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", ...args], {
      cwd: tool.root,
      stdio: "pipe",
    });
  for (const args of [["init"], ["add", "."], ["commit", "--quiet", "--message", "Start"]]) git(...args);
  addCall(tool.root, 0);
  await measure(tool.index);
  const secondsOf = async (command: Command, expected: RegExp): Promise<number> =>
    (await inTurns([tool], runs * SHORT_RUNS_PER_RUN, () => command, expected))[0].seconds;
  const callers = await secondsOf(tool.callers("force_str"), /smart_str/);
  const rows: Row[] = [];
  for (const args of [["affected"], ["review", "--no-model"]]) {
    const seconds = await secondsOf(tool.command(...args, "--json"), /filepath_to_uri/);
    const what = `\`${args.join(" ")}\` after one edit (${seconds.toFixed(2)} s), against \`callers\``;
    rows.push({ what, unit: "×", ours: seconds / callers, target: 2 });
  }
  return rows;
}

function addCall(root: string, argument: number): void {
  edit(join(root, "django/utils/encoding.py"), /^def filepath_to_uri\(.*\n/m, `$&    is_protected_type(${argument})\n`);
}

/** A copy of an indexed project under another name, whose first index starts from the other's saved graph. */
export async function secondWorktree(settings: Settings): Promise<Row[]> {
  const { contenders, medians } = await cold(DJANGO, settings);
  const twin = callweaveOn(copyOf(DJANGO));
  const [{ seconds }] = await inTurns([twin], settings.runs, () => {
    twin.forget();
    cpSync((contenders[0] as typeof twin).store, twin.store, { recursive: true });
    return twin.index;
  });
  return [
    { what: "a second worktree, against a cold index", unit: "×", ours: seconds / medians[0].seconds, target: 0.4 },
  ];
}

export async function tenTimesTheCode(settings: Settings): Promise<Row[]> {
  const [small] = (await cold(DJANGO, settings)).medians;
  const [large] = (await cold(HOME_ASSISTANT, { ...settings, withPeer: false })).medians;
  const what = `cold index, ${HOME_ASSISTANT.name}`;
  return [
    { what: `${what}: wall time`, unit: "s", ours: large.seconds },
    { what: `${what}: against Django's`, unit: "×", ours: large.seconds / small.seconds, target: 12 },
    { what: `${what}: CPU time`, unit: "s", ours: large.cpuSeconds },
    { what: `${what}: memory`, unit: "MB", ours: large.megabytes, target: 1200 },
  ];
}

export async function threeTimesAgain(settings: Settings): Promise<Row[]> {
  const [one] = (await cold(HOME_ASSISTANT, { ...settings, withPeer: false })).medians;
  const three = await measure(callweaveOn(distinctCopiesOf(HOME_ASSISTANT, 3)).index);
  const what = `cold index, three copies of ${HOME_ASSISTANT.name}`;
  return [
    { what: `${what}: against one`, unit: "×", ours: three.seconds / one.seconds, target: 3.6 },
    { what: `${what}: memory`, unit: "MB", ours: three.megabytes, target: 3000 },
  ];
}

function cold(corpus: Corpus, { runs, withPeer }: Settings): NonNullable<ReturnType<typeof coldResults.get>> {
  return getOrCreate(coldResults, corpus, async () => {
    const contenders: Pair<Contender> = [callweaveOn(copyOf(corpus))];
    if (withPeer) contenders.push(peerOn(copyOf(corpus)), callweaveOn(copyOf(corpus), releasedCli()));
    const medians = await inTurns(contenders, runs, (tool) => {
      tool.forget();
      return tool.index;
    });
    return { contenders, medians };
  });
}

/** The tools take turns, so that a slow spell of the machine falls on both. */
async function inTurns(
  contenders: Pair<Contender>,
  runs: number,
  prepare: (tool: Contender, run: number) => Command,
  expected = /^/,
): Promise<Pair<Medians>> {
  const results: Measurement[][] = contenders.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [place, tool] of contenders.entries()) {
      const result = await measure(prepare(tool!, run));
      if (!expected.test(result.stdout)) throw new Error(`Expected ${expected} in:\n${result.stdout}`);
      results[place]!.push(result);
    }
  }
  return results.map((own): Medians => {
    const of = (figure: keyof Medians): number => median(own.map((result) => result[figure]));
    return { seconds: of("seconds"), cpuSeconds: of("cpuSeconds"), megabytes: of("megabytes") };
  }) as Pair<Medians>;
}
