import type { Engine } from "../engine/engine-api";
import { CallweaveError, messageOf } from "../model/errors";
import { counted } from "../model/wording";
import { type Builds, buildsFor } from "../runners/build-tools";
import { familyOfFile } from "../runners/project-files";
import { isTraceable } from "../runners/registry";
import { NO_RUNNER } from "../runners/runner-names";
import { runProcess } from "../runtime/launch/run-process";
import { fileOfNode } from "../runtime/traces/records";
import { EXIT_CANNOT_RUN } from "./exit";
import { untilInterrupted } from "./interruption";
import { notice, warn } from "./output";
import { planTests, type TestsRequest, traceTests } from "./trace-tests";

const SHOWN = 3;

/**
 * Runs what selection chose, each test with its own runner or build tool, and returns the exit code.
 * @param mustRunSome Whether it is an error that nothing takes any of them.
 */
export async function runSelected(
  engine: Engine,
  request: TestsRequest & { tests: string[] },
  mustRunSome: boolean,
): Promise<number> {
  const isForRunner = (id: string): boolean => isTraceable(fileOfNode(id)) || !familyOfFile(fileOfNode(id));
  const [tests, files] = [request.tests.filter(isForRunner), request.tests.filter((id) => !isForRunner(id))];
  const { suites, unplaced } =
    tests.length > 0 ? await planTests(engine, { ...request, tests }) : { suites: [], unplaced: [] };
  // Arguments are for one program, and in a project with Python they have always been pytest's.
  const isForOne = request.python !== undefined || (request.args.length > 0 && (suites.length > 0 || !mustRunSome));
  const builds: Builds = isForOne ? { commands: [], unplaced: files } : buildsFor(engine.project, files, request.args);
  const tools = [...new Set(builds.commands.map(({ tool }) => tool))];
  if (tools.length > 1 && request.args.length > 0) {
    const fix = "Say which language the arguments are for with --lang.";
    throw new CallweaveError("INVALID_ARGUMENT", `The selected tests need ${tools.join(" and ")}. ${fix}`);
  }

  const left = [...new Set([...unplaced.map(fileOfNode), ...builds.unplaced])];
  if (left.length > 0) {
    const named = left.slice(0, SHOWN).join(", ") + (left.length > SHOWN ? " and more" : "");
    warn(
      `${counted(left.length, "affected test file was", "affected test files were")} left for another runner: ${named}.`,
    );
  }
  if (mustRunSome && suites.length + tools.length === 0) {
    const fix = "Without --run, the test files are printed for your own runner.";
    throw new CallweaveError("ENVIRONMENT", tests.length > 0 ? NO_RUNNER : `Callweave cannot run these tests. ${fix}`);
  }
  return untilInterrupted(async ({ signal, wasInterrupted }) => {
    const codes = suites.length > 0 ? [await traceTests(engine, request, suites)] : [];
    for (const { tool, ...command } of builds.commands) {
      if (wasInterrupted()) break;
      notice(`Running ${[command.program, ...command.args].join(" ")}`);
      const cannotStart = (error: unknown): number => {
        warn(`${messageOf(error)}. Install ${tool}, and put it on PATH.`);
        return EXIT_CANNOT_RUN;
      };
      codes.push(await runProcess(command, { signal }).catch(cannotStart));
    }
    return codes.find((code) => code !== 0) ?? 0;
  });
}
