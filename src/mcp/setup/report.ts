/** What the user is told of a set-up, in the same words on the command line and in the editor. */
import which from "which";
import type { AgentSetup } from "./clients";
import { PORTABLE_LAUNCH } from "./entry";

export function describeMerge({ title, keys: [, name], isNew }: AgentSetup, file: string, changed: boolean): string {
  if (!changed) return `${title} is already set up in ${file}.`;
  return `${isNew ? `Added ${name} to` : `Updated ${name} in`} ${file}. Restart ${title} to use it.`;
}

/** What stands between a portable entry and its use. */
export function portableWarnings({ isPortable, machinePaths }: AgentSetup): string[] {
  const isInstalled = !isPortable || which.sync(PORTABLE_LAUNCH.command, { nothrow: true }) !== null;
  return [
    ...(isInstalled ? [] : ["The entry starts `callweave`, which is not on this PATH. Install the command line."]),
    ...machinePaths.map((path) => `Your option with ${path} is kept, but that path is this machine's.`),
  ];
}
