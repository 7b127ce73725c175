/** What the runners of JavaScript have in common: a file is collected into groups and tests, which then run. */
import { stripVTControlCharacters } from "node:util";
import type { Outcome, TestFailure, TestPhase } from "../../protocol";
import { stepOf } from "../../test-ids";
import { type Context, contextOf, type Lane, recorder } from "./recorder";
import { emit, now, projectPath, records, settings, sep } from "./run";

/** An editor shows a failure's text in a panel, and the terminal has all of it. */
const MAX_MESSAGE_LENGTH = 20_000;

/** How to read a runner's own objects. */
export interface Shape<Node> {
  titleOf(node: Node): string;
  /** Undefined for a test. */
  childrenOf(node: Node): readonly Node[] | undefined;
}

let wantedByFile: Map<string, string[]> | undefined;

/** The ids that are wanted of the file. Undefined is all that there are. */
function wantedIn(path: string): string[] | undefined {
  if (!settings.tests) return undefined;
  if (!wantedByFile) {
    wantedByFile = new Map();
    for (const id of settings.tests) {
      const file = id.split("::", 1)[0]!;
      wantedByFile
        .set(file, wantedByFile.get(file) ?? [])
        .get(file)!
        .push(id);
    }
  }
  return wantedByFile.get(path) ?? [];
}

export function isWantedFile(file: string): boolean {
  return wantedIn(projectPath(file) ?? file)?.length !== 0;
}

export function leaveTests(): void {
  recorder.switchTo(contextOf("session", settings.session));
  recorder.write();
}

export class TestFile<Node extends object> {
  readonly path: string;
  private readonly ids = new Map<Node, string>();
  /** For the file and each group, the steps in it, and whether each is a group. */
  private readonly listings = new Map<string, Map<string, boolean>>();
  private wanted: Set<string> | undefined;

  /** @param shared Fixtures beyond its own that all its tests rely on. */
  constructor(
    file: string,
    private readonly shape: Shape<Node>,
    private readonly shared: readonly Context[] = [],
  ) {
    this.path = projectPath(file) ?? file.replaceAll(sep, "/");
    this.listings.set(this.path, new Map());
  }

  startCollecting(): void {
    recorder.switchTo(contextOf("collection", this.path));
  }

  failToCollect(error: unknown): void {
    records.add(["listing", this.path, null]);
    recorder.write();
    emit({ type: "collectionFailed", file: this.path, failure: failureOf(error) });
  }

  /** Gives ids to those that have none yet, and returns the tests among them. */
  list(nodes: readonly Node[]): Node[] {
    const tests: Node[] = [];
    this.name(nodes, this.path, tests);
    for (const [collector, steps] of this.listings) records.add(["listing", collector, [...steps.keys()]]);
    const [wanted, known] = [wantedIn(this.path), new Set(this.ids.values())];
    // Where a test has another title today, as one with a date in it has, the whole file is run.
    this.wanted = wanted?.every((id) => known.has(id)) ? new Set(wanted) : undefined;
    const chosen = tests.filter((test) => this.isWanted(test));
    emit({ type: "collected", tests: chosen.map((test) => ({ id: this.ids.get(test)!, file: this.path })) });
    return tests;
  }

  has(node: Node): boolean {
    return this.ids.has(node);
  }

  /** A group is wanted for any test in it. */
  isWanted(node: Node): boolean {
    if (settings.listsOnly) return false;
    const { wanted } = this;
    if (!wanted || groupsAround(`${this.ids.get(node)}::`).some((id) => wanted.has(id))) return true;
    return this.shape.childrenOf(node)?.some((child) => this.isWanted(child)) ?? false;
  }

  /** What runs from now on is set-up or teardown for all the tests of the group, or else of the file. */
  enterGroup(group?: Node): void {
    recorder.switchTo(fixtureOf((group && this.ids.get(group)) ?? this.path));
  }

  test(node: Node): RunningTest {
    return new RunningTest(this.ids.get(node)!, this.path, this.shared);
  }

  private name(nodes: readonly Node[], parent: string, tests: Node[]): void {
    const steps = this.listings.get(parent) ?? new Map<string, boolean>();
    this.listings.set(parent, steps);
    const repeats = new Map<string, number>();
    for (const node of nodes) {
      const children = this.shape.childrenOf(node);
      if (!this.ids.has(node)) {
        const title = stepOf(this.shape.titleOf(node));
        let step = title;
        // Groups of one title are one group. Tests are numbered.
        while (steps.has(step) && !(children && steps.get(step))) {
          step = `${title} #${repeats.set(title, (repeats.get(title) ?? 1) + 1).get(title)}`;
        }
        steps.set(step, children !== undefined);
        this.ids.set(node, `${parent}::${step}`);
        if (!children) tests.push(node);
      }
      if (children) this.name(children, this.ids.get(node)!, tests);
    }
  }
}

export class RunningTest {
  private readonly lane: Lane;
  private isInLane = false;
  private startedAt: number | undefined;

  constructor(
    private readonly id: string,
    private readonly file: string,
    private readonly shared: readonly Context[],
  ) {
    this.lane = { context: contextOf("setup", id) };
  }

  /** For a test that has the process to itself. */
  start(): this {
    this.announce();
    // Nothing of the project is running now, whatever a function that could not clear up has left.
    recorder.site = undefined;
    recorder.switchTo(this.lane.context);
    return this;
  }

  /** For one that runs beside others. See `enterLane`. */
  startBeside<Result>(action?: () => Result): Result | undefined {
    this.announce();
    if (this.isInLane) recorder.laneCount--;
    this.isInLane = true;
    return recorder.enterLane(this.lane, action);
  }

  enter(phase: TestPhase): void {
    this.lane.context = contextOf(phase, this.id);
    if (!this.isInLane) recorder.switchTo(this.lane.context);
  }

  finish(outcome: Outcome, error?: unknown): void {
    const { id, file, startedAt } = this;
    const groups = groupsAround(id).map(fixtureOf);
    if (this.isInLane) recorder.leaveLane();
    else if (startedAt !== undefined) recorder.switchTo(groups.at(-1)!);
    const durationMs = Math.round((now() - (startedAt ?? now())) * 100) / 100;
    const shared = [...groups, ...this.shared].map(({ number }) => number);
    records.add(["test", { id, file, outcome, durationMs: Math.max(0, durationMs), fixtures: [], shared }]);
    recorder.write();
    const failure = outcome === "failed" && error && settings.events ? failureOf(error) : undefined;
    emit({ type: "finished", id, outcome, durationMs, failure });
  }

  private announce(): void {
    if (this.startedAt === undefined) emit({ type: "started", id: this.id });
    this.startedAt ??= now();
  }
}

function fixtureOf(group: string): Context {
  return contextOf("fixture", `hooks[0] of ${group}`);
}

/** The file, and each group down to the test's own. */
function groupsAround(id: string): string[] {
  return [...id.matchAll(/::/g)].map(({ index }) => id.slice(0, index));
}

function failureOf(error: unknown): TestFailure {
  const { message, stack } = Object(error) as { message?: unknown; stack?: unknown };
  const text = (value: unknown): string => stripVTControlCharacters(String(value)).slice(0, MAX_MESSAGE_LENGTH);
  const failure = { message: text(message ?? error), details: text(stack ?? message ?? error) };
  for (const [, place, line] of failure.details.matchAll(/^\s*at (?:.*? \()?(?:file:\/\/)?(.+?):(\d+):\d+\)?$/gm)) {
    const file = place!.startsWith("node:") ? undefined : projectPath(place!.replace(/^\/(?=\w:)/, ""));
    if (file) return { ...failure, file, line: Number(line) };
  }
  return failure;
}
