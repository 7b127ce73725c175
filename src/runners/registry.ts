import { django } from "./django";
import { jest } from "./jest";
import { mocha } from "./mocha";
import { node } from "./node";
import { familyOfFile } from "./project-files";
import { pytest } from "./pytest";
import type { Runner } from "./runner";
import type { RunnerName } from "./runner-names";
import { unittest } from "./unittest";
import { vitest } from "./vitest";

export const RUNNERS: Record<RunnerName, Runner> = { pytest, unittest, django, vitest, jest, mocha, node };

/** The families of languages that some runner traces. */
export const TRACED_FAMILIES: ReadonlySet<string> = new Set(Object.values(RUNNERS).map(({ family }) => family));

export function isTraceable(file: string): boolean {
  return TRACED_FAMILIES.has(familyOfFile(file) ?? "");
}
