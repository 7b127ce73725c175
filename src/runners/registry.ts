import { django } from "./django";
import { pytest } from "./pytest";
import type { Runner } from "./runner";
import type { RunnerName } from "./runner-names";
import { unittest } from "./unittest";

export const RUNNERS: Record<RunnerName, Runner> = { pytest, unittest, django };

/** The families of languages that some runner traces. */
export const TRACED_FAMILIES: ReadonlySet<string> = new Set(Object.values(RUNNERS).map(({ family }) => family));
