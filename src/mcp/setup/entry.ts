/** A server's entry in a client's file. How the server is started is ours to set, and all else is the user's. */
import { isTable } from "../../config/settings";
import { STORE_VARIABLES } from "../../platform/store-folders";
import type { ClientFormat } from "./formats";

/** What starts the server, up to and including `mcp`, and then any options. Its paths must outlast an update. */
export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

export type Entry = Record<string, unknown>;

/** With no path of one machine: each user has the command line installed. */
export const PORTABLE_LAUNCH: Launch = { command: "callweave", args: ["mcp"] };

const OF_ONE_MACHINE = {
  options: ["--root", "--store"],
  variables: ["ELECTRON_RUN_AS_NODE", "CALLWEAVE_STORE", ...STORE_VARIABLES],
};

function wordsOf(entry: Entry | undefined): string[] {
  return [entry?.command, entry?.args].flat().filter((word) => typeof word === "string");
}

/** Each option of the server with its values, as it was spelled. */
function optionsIn(words: readonly string[]): { name: string; words: string[] }[] {
  const start = words.indexOf("mcp");
  // Two of them may also stand before the subcommand.
  const early = words.slice(0, Math.max(start, 0)).findIndex((word) => /^--(?:root|store)(?:=|$)/.test(word));
  const options: { name: string; words: string[] }[] = [];
  for (const word of start < 0 ? [] : [...(early < 0 ? [] : words.slice(early, start)), ...words.slice(start + 1)]) {
    if (word.startsWith("--")) options.push({ name: word.split("=")[0]!, words: [] });
    options.at(-1)?.words.push(word);
  }
  return options;
}

export function rootOfEntry(entry: unknown): string | undefined {
  const [first, value] =
    optionsIn(wordsOf(isTable(entry) ? entry : undefined)).findLast(({ name }) => name === "--root")?.words ?? [];
  return value ?? first?.slice("--root=".length);
}

export function isPortable(entry: Entry | undefined): boolean {
  return wordsOf(entry)[0] === PORTABLE_LAUNCH.command;
}

/** The entry for this launch. The old one's keys, variables and options stay, but for those that the launch gives. */
export function entryFor(format: ClientFormat, { command, args, env }: Launch, old: Entry = {}): Entry {
  const portable = command === PORTABLE_LAUNCH.command;
  const replaced = ["--root", ...optionsIn(args).map(({ name }) => name)];
  // What tied the old entry to this machine is dropped only when it becomes portable. Added later, it is the team's.
  const dropped = portable && !isPortable(old) ? OF_ONE_MACHINE : { options: [], variables: [] };
  const kept = optionsIn(wordsOf(old)).filter(({ name }) => ![...replaced, ...dropped.options].includes(name));
  const allArgs = [...args, ...kept.flatMap(({ words }) => words)];
  const envKey = format.hasCommandList ? "environment" : "env";
  const { [envKey]: oldEnv, ...entry } = old;
  const keptEnv = Object.entries(isTable(oldEnv) ? oldEnv : {}).filter(([name]) => !dropped.variables.includes(name));
  const allEnv = { ...Object.fromEntries(keptEnv), ...env };
  const lists = Object.entries((portable && format.portable) || {}).map(([key, values]) => [
    key,
    [...new Set([...[old[key] ?? []].flat(), ...values])],
  ]);
  return {
    ...entry,
    ...format.fixed,
    ...(format.hasCommandList ? { command: [command, ...allArgs] } : { command, args: allArgs }),
    ...(Object.keys(allEnv).length > 0 && { [envKey]: allEnv }),
    ...Object.fromEntries(lists),
  };
}

/** The entry without what else the user put there, which may be secret. */
export function commandOf({ command, args }: Entry): Entry {
  return { command, args };
}

export function absolutePathsIn(entry: Entry): string[] {
  return wordsOf(entry).filter((word) => /^(?:--[\w-]+=)?(?:[/\\]|[A-Za-z]:[/\\])/.test(word));
}
