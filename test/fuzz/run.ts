/**
 * Feeds seeded inputs to the parsers, in a process of its own so that its memory can be capped, and prints what failed.
 * Its arguments are the number of inputs for each parser, the seed, and the groups to run.
 */
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { configuration } from "./configuration";
import { routes } from "./routes";
import type { Target, Targets } from "./target";
import { templates } from "./templates";
import { traces } from "./traces";

const GROUPS: Record<string, Targets> = { templates, routes, traces, configuration };
/** Of the processor's time, which a busy machine does not stretch. */
const MAX_SECONDS = 2;
const MAX_MEGABYTES = 1000;
/** For what would never end. It can interrupt a regular expression. */
const TIMEOUT_MS = 30_000;

function faultIn({ read }: Target, input: string): string | undefined {
  const before = process.cpuUsage();
  try {
    runInNewContext("read(input)", { read, input }, { timeout: TIMEOUT_MS, displayErrors: false });
  } catch (error) {
    return inspect(error).split("\n", 4).join("\n");
  }
  const seconds = process.cpuUsage(before).user / 1e6;
  const megabytes = process.memoryUsage.rss() / 2 ** 20;
  if (seconds > MAX_SECONDS) return `it took ${seconds} s`;
  return megabytes > MAX_MEGABYTES ? `the process holds ${megabytes} MB` : undefined;
}

async function run([runs = "1000", seed = "1", ...groups]: string[]): Promise<void> {
  for (const group of groups.length > 0 ? groups : Object.keys(GROUPS)) {
    for (const [name, target] of Object.entries(await GROUPS[group]!())) {
      let survived = 0;
      for (const input of fc.sample(target.inputs, { numRuns: Number(runs), seed: Number(seed) })) {
        const fault = faultIn(target, input);
        if (fault === undefined) survived++;
        else {
          console.error(
            `${name}: ${fault}\non ${input.length} characters: ${JSON.stringify(input.slice(0, 150))}…${JSON.stringify(input.slice(-30))}`,
          );
          process.exitCode = 1;
          break;
        }
      }
      console.log(`${group}, ${name}: survived ${survived}`);
    }
  }
}

void run(process.argv.slice(2));
