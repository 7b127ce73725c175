import type { Engine } from "../engine/engine-api";
import { counted } from "../model/wording";
import { fileOfNode } from "../runtime/traces/records";
import { warn } from "./output";
import { planTests, type TestsRequest, traceTests } from "./trace-tests";

const SHOWN = 3;

/**
 * Runs what selection chose, each test with its own runner, and returns the exit code.
 * @param mustRunSome Whether it is an error that no runner takes any of them.
 */
export async function runSelected(
  engine: Engine,
  request: TestsRequest & { tests: string[] },
  mustRunSome: boolean,
): Promise<number> {
  const { suites, unplaced } = await planTests(engine, request);
  const files = [...new Set(unplaced.map(fileOfNode))];
  if (files.length > 0) {
    const named = files.slice(0, SHOWN).join(", ") + (files.length > SHOWN ? " and more" : "");
    warn(
      `${counted(files.length, "affected test file was", "affected test files were")} left for another runner: ${named}.`,
    );
  }
  return suites.length === 0 && !mustRunSome ? 0 : traceTests(engine, request, suites);
}
