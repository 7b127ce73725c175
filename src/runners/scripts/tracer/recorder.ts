/** Gathers the calls, lines and files of the context that is running, and writes them when another takes over. */
import { AsyncLocalStorage } from "node:async_hooks";
import type { ContextKind, PlacedFunction } from "../../protocol";
import { CONTEXT_VARIABLE } from "../variables";
import { inheritedContext, records } from "./run";

export interface Context {
  number: number;
  /** What a child process is told. */
  label: string;
}

/** A function, or a module. The numbers here and below are those of the records, and -1 until one is written. */
export interface Code {
  file: string;
  place: PlacedFunction;
  parent: Code | undefined;
  number: number;
  /** By the place that they come from. Most come from where the last one did. */
  calls: Map<Probe | undefined, Call> | undefined;
  lastCall: Call | undefined;
  blocks: Map<string, number> | undefined;
}

export interface Probe {
  code: Code;
  line: number;
  isHit: boolean;
}

export interface Call {
  site: Probe | undefined;
  callee: Code;
  indirect: boolean;
  count: number;
  number: number;
}

/** Names the context of a test that runs beside others. */
export interface Lane {
  context: Context;
}

const contexts = new Map<string, Context>();
const counts = { codes: 0, calls: 0, blocks: 0 };
const lanes = new AsyncLocalStorage<Lane>();
const nextTick = process.nextTick.bind(process);

export function contextOf(kind: ContextKind, name: string): Context {
  const key = `${kind} ${name}`;
  let context = contexts.get(key);
  if (!context) {
    // A test's children are not told of its phases, so that a copy of the environment stays true for the whole test.
    const label =
      kind === "session"
        ? ""
        : encodeURI((/^(setup|teardown)$/.test(kind) ? `call ${name}` : key).replace(/\p{Cs}/gu, "?"));
    contexts.set(key, (context = { number: contexts.size, label }));
    records.add(["context", kind, name]);
  }
  return context;
}

class Recorder {
  /** The statement or call that the project's code is at, if any is running. */
  site: Probe | undefined = undefined;
  hits: Probe[] = [];
  calls: Call[] = [];
  readonly opened = new Set<string>();
  /** Some of the project's code runs without probes. */
  hasLostCalls = false;
  /** How many tests are running beside others. Only then is the costly asynchronous context followed. */
  laneCount = 0;
  /** A runner that gives tests a `process` of their own lists it here. */
  processes: Pick<NodeJS.Process, "env">[] = [process];
  private base!: Context;
  private active!: Context;
  private imports: Context[] = [];
  private label = inheritedContext;
  private isWriteDue = false;

  start(session: string): void {
    const [, kind = "session", name = session] = /^(\w+) ([^]*)/.exec(decodeURI(inheritedContext)) ?? [];
    this.base = this.active = contextOf(kind as ContextKind, name);
  }

  get isInSession(): boolean {
    return this.base.label === "";
  }

  switchTo(context: Context): void {
    this.base = context;
    this.imports = [];
    this.activate(context);
  }

  /** Runs the function, and all that it starts, in the lane. Without a function, the rest of the caller. */
  enterLane<Result>(lane: Lane, action?: () => Result): Result | undefined {
    this.laneCount++;
    return action ? lanes.run(lane, action) : void lanes.enterWith(lane);
  }

  leaveLane(): void {
    if (--this.laneCount > 0) return;
    lanes.disable();
    this.activate(this.imports.at(-1) ?? this.base);
  }

  followLane(): void {
    if (this.imports.length === 0) this.activate(lanes.getStore()?.context ?? this.base);
  }

  enterImport(file: string): Context {
    if (this.laneCount > 0) this.followLane();
    const context = contextOf("import", file);
    records.add(["uses", this.active.number, context.number]);
    this.imports.push(context);
    this.flush();
    this.active = context;
    return context;
  }

  /** Also leaves those inside it that ended by throwing. */
  leaveImport(context: Context): void {
    const depth = this.imports.lastIndexOf(context);
    if (depth < 0) return;
    this.imports.length = depth;
    this.flush();
    this.active = this.imports.at(-1) ?? this.base;
    if (this.laneCount > 0) this.followLane();
  }

  /** A test may kill its child at any time, so a child writes its news at once. Only repeats wait for the end. */
  noteNews(): void {
    if (this.isWriteDue || !inheritedContext) return;
    this.isWriteDue = true;
    nextTick(() => {
      this.isWriteDue = false;
      this.write();
    });
  }

  noteRequest(request: string): void {
    if (this.laneCount > 0) this.followLane();
    records.add(["request", this.active.number, request]);
    this.noteNews();
  }

  write(): void {
    this.flush();
    records.write();
  }

  private activate(context: Context): void {
    if (context === this.active) return;
    this.flush();
    this.active = context;
    if (context.label === this.label) return;
    this.label = context.label;
    for (const { env } of this.processes) Reflect.set(env, CONTEXT_VARIABLE, context.label);
  }

  private flush(): void {
    const { hits, calls, opened } = this;
    if (hits.length + calls.length + opened.size === 0) return;
    [this.hits, this.calls] = [[], []];
    const counted: number[] = [];
    for (const call of calls) {
      counted.push(callNumber(call), call.count);
      call.count = 0;
    }
    const lines = new Map<Code, number[]>();
    // In a child, lines stay hit, so that they are news only once.
    const staysHit = inheritedContext !== "" && this.active === this.base;
    for (const probe of hits) {
      probe.isHit = staysHit;
      const inCode = lines.get(probe.code);
      if (inCode) inCode.push(probe.line);
      else lines.set(probe.code, [probe.line]);
    }
    const blocks = [...lines].map(([code, inCode]) => blockNumber(code, inCode));
    records.add(["activity", this.active.number, counted, blocks, [...opened], this.hasLostCalls ? "calls" : null]);
    opened.clear();
  }
}

function codeNumber(code: Code): number {
  if (code.number < 0) {
    const { file, place, parent } = code;
    records.add(parent ? ["function", file, place, codeNumber(parent)] : ["code", file, "<module>", 1, -1]);
    code.number = counts.codes++;
  }
  return code.number;
}

function callNumber(call: Call): number {
  if (call.number < 0) {
    const { site, callee, indirect } = call;
    records.add(["call", site ? codeNumber(site.code) : -1, site?.line ?? 0, codeNumber(callee), indirect]);
    call.number = counts.calls++;
  }
  return call.number;
}

function blockNumber(code: Code, lines: number[]): number {
  const key = lines.join();
  let number = (code.blocks ??= new Map()).get(key);
  if (number === undefined) {
    records.add(["block", codeNumber(code), [...new Set(lines)]]);
    code.blocks.set(key, (number = counts.blocks++));
  }
  return number;
}

export const recorder = new Recorder();
