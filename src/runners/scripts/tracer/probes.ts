/**
 * What instrumented code calls. The caller of a function is the site that the project's code was last at, which each
 * function restores when it leaves or waits. The real stack is read only once for each pair, to see whether a library
 * stood between them.
 */
import { withoutProbes } from "../instrument/marks";
import type { ProbeTable } from "../instrument/table";
import { type Call, type Code, type Context, type Probe, recorder } from "./recorder";
import { join, records, settings, statSync } from "./run";
import { scriptsCalling } from "./stack";

/** Far enough to see past the probe itself and a few built-in functions. */
const CALLER_DEPTH = 7;

/** The names under which V8 knows the instrumented scripts. */
export const projectScripts = new Set<string>();
const files = new Map<string, FileProbes>();
const realms = new WeakSet<object>();
/** Where `yield*` made the generator that is about to start. */
let delegator: Probe | undefined;

function countCall(callee: Code, site: Probe | undefined): void {
  if (recorder.laneCount > 0) recorder.followLane();
  let call = callee.lastCall;
  if (call === undefined || call.site !== site)
    call = callee.lastCall = callee.calls?.get(site) ?? newCall(callee, site);
  if (call.count++ === 0) recorder.calls[recorder.calls.length] = call;
}

function newCall(callee: Code, site: Probe | undefined): Call {
  // The first two are the probe and the callee.
  const caller = site && site !== delegator ? scriptsCalling(countCall, CALLER_DEPTH)[2] : undefined;
  const call = { site, callee, indirect: caller !== undefined && !projectScripts.has(caller), count: 0, number: -1 };
  (callee.calls ??= new Map()).set(site, call);
  recorder.noteNews();
  return call;
}

function hit(probe: Probe): void {
  probe.isHit = true;
  recorder.hits[recorder.hits.length] = probe;
  recorder.noteNews();
}

/** Serves a file's functions that never wait. */
class FileProbes {
  readonly codes: Code[] = [];
  readonly probes: Probe[];

  constructor({ path: file, functions, probes }: ProbeTable) {
    for (const [place, parent] of functions) {
      const unseen = { number: -1, calls: undefined, lastCall: undefined, blocks: undefined };
      this.codes.push({ file, place, parent: this.codes[parent], ...unseen });
    }
    this.probes = probes.map(([owner, line]) => ({ code: this.codes[owner]!, line, isHit: false }));
    const lines = new Set(probes.flatMap(([, line, isStatement]) => (isStatement ? line : [])));
    records.add(["file", file, stampOf(file), [...lines].sort((a, b) => a - b)]);
  }

  enter(code: number): Probe | undefined {
    const { site } = recorder;
    countCall(this.codes[code]!, site);
    return site;
  }

  leave(outer: Probe | undefined): void {
    recorder.site = outer;
  }

  at(number: number): void {
    const probe = (recorder.site = this.probes[number]!);
    if (!probe.isHit) hit(probe);
  }

  on<Value>(number: number, value: Value): Value {
    recorder.site = this.probes[number];
    return value;
  }

  begin(code: number): Frame {
    countCall(this.codes[code]!, delegator ?? recorder.site);
    delegator = undefined;
    return new Frame(this);
  }

  load(): Frame {
    const module = this.codes[0]!;
    // The runner read it only to load it.
    recorder.opened.delete(module.file);
    const frame = new Frame(this, recorder.enterImport(module.file));
    countCall(module, undefined);
    return frame;
  }
}

/** Serves one run of a module, a generator or an asynchronous function. */
class Frame {
  private outer = recorder.site;
  private own: Probe | undefined = undefined;
  private isPaused = false;

  constructor(
    private readonly file: FileProbes,
    private readonly context?: Context,
  ) {}

  /** A `catch`, a `finally` or the body of `for await` is reached without coming `back`. */
  at(number: number): void {
    if (this.isPaused) this.back(undefined);
    this.file.at(number);
  }

  on<Value>(number: number, value: Value): Value {
    return this.file.on(number, value);
  }

  pause<Value>(value: Value): Value {
    if (!this.isPaused) {
      this.own = recorder.site;
      recorder.site = this.outer;
      this.isPaused = true;
    }
    return value;
  }

  delegate<Value>(value: Value): Value {
    // Any other iterable starts no generator, and what runs next has its own caller.
    if ((value as Record<symbol, string> | undefined)?.[Symbol.toStringTag]?.endsWith("Generator"))
      delegator = recorder.site;
    return this.pause(value);
  }

  back<Value>(value: Value): Value {
    if (recorder.laneCount > 0) recorder.followLane();
    this.outer = recorder.site;
    recorder.site = this.own;
    this.isPaused = false;
    delegator = undefined;
    return value;
  }

  end(): void {
    if (!this.isPaused) recorder.site = this.outer;
  }

  loaded(): void {
    this.end();
    recorder.leaveImport(this.context!);
  }
}

/** Tells the launcher which version of the file was loaded, should it be edited during the run. */
function stampOf(file: string): string {
  const status = statSync(join(settings.root, file), { bigint: true, throwIfNoEntry: false });
  return status ? `${status.mtimeNs}:${status.size}` : "";
}

/** A function's text is as it was, so it can be compared, parsed, or sent to run where there is no tracer. */
function hideProbesIn(functions: object): void {
  if (realms.has(functions)) return;
  realms.add(functions);
  const original = Reflect.get(functions, "toString") as (this: unknown) => string;
  const { toString } = {
    toString(this: unknown): string {
      return withoutProbes(Reflect.apply(original, this === toString ? original : this, []));
    },
  };
  Reflect.defineProperty(functions, "toString", { value: toString });
}

/** @param asker A function of the script, which tells its realm. */
export function probesOf(key: string, asker: object, table: string): FileProbes {
  hideProbesIn(Function.prototype);
  hideProbesIn(Object.getPrototypeOf(asker) as object);
  projectScripts.add(scriptsCalling(probesOf, 1)[0] ?? "");
  let file = files.get(key);
  if (!file) files.set(key, (file = new FileProbes(parse(table) as ProbeTable)));
  return file;
}

const { parse } = JSON;

/** For a module that has no probes: all that imports it depends on all of its text. */
export function loadWhole(file: string): void {
  const context = recorder.enterImport(file);
  recorder.opened.add(file);
  recorder.leaveImport(context);
}
