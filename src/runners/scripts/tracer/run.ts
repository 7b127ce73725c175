/** The run that this process belongs to, and its files there. What tests replace with mocks is bound now. */
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type RunSettings, SETTINGS_FILE, type TestEvent, type TracerRecord } from "../../protocol";
import { CONTEXT_VARIABLE, RUN_VARIABLE } from "../variables";

export const { closeSync, openSync, readFileSync, renameSync, statSync, writeSync } = fs;
export const { join, relative, resolve, sep } = path;
export const now = performance.now.bind(performance);
const { stringify } = JSON;

export const runFolder = process.env[RUN_VARIABLE] ?? "";
/** Undefined in a process that has outlived its run. */
const found = ((): RunSettings | undefined => {
  try {
    return JSON.parse(readFileSync(join(runFolder, SETTINGS_FILE), "utf8")) as RunSettings;
  } catch {
    return undefined;
  }
})();
export const isInRun = found !== undefined;
export const settings = found!;
/** A test started this process or thread, so all that it does is that test's. */
export const inheritedContext = process.env[CONTEXT_VARIABLE] ?? "";
export const processName = `${process.pid}-${randomBytes(4).toString("hex")}`;

const sources = new Set(found?.sources);
const OWNED_BY_TOOLS = /(^|\/)(node_modules|\.git)(\/|$)/;

/** The path from the root, with `/`. Undefined for what is not the project's own. */
export function projectPath(file: string): string | undefined {
  const inside = relative(settings.root, file).replaceAll(sep, "/");
  return /^(\.\.(\/|$)|\w:)/.test(inside) || OWNED_BY_TOOLS.test(inside) ? undefined : inside;
}

export function isSource(inside: string): boolean {
  return sources.has(inside);
}

export function writeFile(file: string, text: string, flags: "a" | "w"): void {
  const descriptor = openSync(file, flags);
  try {
    const bytes = Buffer.from(text);
    for (let written = 0; written < bytes.length;) written += writeSync(descriptor, bytes, written);
  } finally {
    closeSync(descriptor);
  }
}

/** No descriptor is kept, and a record is never half written, since runners end their workers without warning. */
class Stream<Record> {
  private pending: Record[] = [];

  constructor(private readonly suffix: string) {}

  add(record: Record): void {
    this.pending[this.pending.length] = record;
  }

  write(): void {
    if (this.pending.length === 0) return;
    try {
      writeFile(join(runFolder, processName + this.suffix), `${stringify(this.pending)}\n`, "a");
      this.pending = [];
    } catch {
      // The test used up the descriptors, or this is a child that outlived the run.
    }
  }
}

export const records = new Stream<TracerRecord>(".activity");
records.add(["process", processName]);
const events = new Stream<[TestEvent]>(".events");

export function emit(event: TestEvent): void {
  if (!settings.events) return;
  events.add([event]);
  events.write();
}

export function warn(text: string): void {
  records.add(["warning", text]);
  records.write();
}

/** The tests run, but what this run records must not be taken for all that they do. */
export function runUntraced(reason: string): void {
  records.add(["untraced", reason]);
  records.write();
}
