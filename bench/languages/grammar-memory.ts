/** Peak memory of a process that loads grammars and parses until V8 has optimised what it will. Run it on each Node. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import pinned from "../../grammars/grammars.json";
import { parserFor } from "../../src/languages/parsing/parser";

const PARSES = 30;
const IDLE_MICROSECONDS = 5000;

async function measure(names: string[]): Promise<void> {
  const text = readFileSync(__filename, "utf8");
  for (const name of names) {
    const parse = await parserFor(name);
    for (let count = 0; count < PARSES; count++) parse(text);
  }
  for (let before = -Infinity; process.cpuUsage().user - before > IDLE_MICROSECONDS; await setTimeout(300))
    before = process.cpuUsage().user;
  console.log(`Node ${process.version}  ${names.join(" ")}  ${process.resourceUsage().maxRSS >> 10} MB`);
}

const asked = process.argv.slice(2);
if (asked.length > 0) void measure(asked);
else
  for (const name of pinned.flatMap(({ grammars }) => Object.keys(grammars)))
    execFileSync(process.execPath, [...process.execArgv, __filename, name], { stdio: "inherit" });
