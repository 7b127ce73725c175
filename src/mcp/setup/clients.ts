/**
 * Connecting an agent: `formats` says where each client looks, `entry` what to put there, and `config-file` edits such a
 * file without disturbing the rest of it. This file decides on one project's set-up, and `merge` writes it.
 */
import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isTable } from "../../config/settings";
import { findProjectRoot } from "../../platform/project-root";
import { readSettings, settingsText } from "./config-file";
import {
  absolutePathsIn,
  commandOf,
  type Entry,
  entryFor,
  isPortable,
  type Launch,
  PORTABLE_LAUNCH,
  rootOfEntry,
} from "./entry";
import { AGENT_CLIENTS, type AgentClient, FORMATS } from "./formats";

export { AGENT_CLIENTS, type AgentClient, type Launch };

export interface AgentSetup {
  title: string;
  /** The absolute path of the client's configuration. */
  file: string;
  /** The project, where the file belongs to it rather than to the user. */
  root?: string;
  /** The file's key for its servers, and this server's name. */
  keys: [servers: string, name: string];
  /** The whole entry, with what the user had in it. */
  entry: Entry;
  /** The file has no entry for this project yet. */
  isNew: boolean;
  isPortable: boolean;
  /** Those of a portable entry, which the user put there. */
  machinePaths: string[];
  /** A whole file that holds only this server. */
  snippet: string;
}

/** An entry that exists keeps the options that it has. */
const FOR_NEW_ENTRIES = ["--tools", "lean", "--format", "text"];

function filesIn(root: string, client: AgentClient): string[] {
  const { files } = FORMATS[client];
  return Array.isArray(files) ? files.map((path) => join(root, path)) : [];
}

/** The clients that have left a trace in the project. With none, Claude Code, whose format others read too. */
export function detectAgentClients(root: string): AgentClient[] {
  const used = AGENT_CLIENTS.filter((client) =>
    [...filesIn(root, client), ...FORMATS[client].signs.map((path) => join(root, path))].some(existsSync),
  );
  return used.length > 0 ? used : ["claude-code"];
}

/** @param portable Left out, an entry stays as it is, and a new one is not. A file outside the project never is. */
export function agentSetup(client: AgentClient, root: string, local: Launch, portable?: boolean): AgentSetup {
  const format = FORMATS[client];
  const { title, files, servers, rootVariable } = format;
  const paths = filesIn(root, client);
  const inProject = paths.find(existsSync) ?? paths[0];
  const file = inProject ?? (files as () => string)();
  const listed = readSettings(file)?.[servers];
  const entries = isTable(listed) ? listed : {};
  const name = inProject ? "callweave" : nameAmong(entries, root);
  const old = isTable(entries[name]) ? entries[name] : undefined;
  const isForTeam = inProject !== undefined && (portable ?? isPortable(old));
  const { args, ...program } = isForTeam ? PORTABLE_LAUNCH : local;
  // Given no root, the server takes the project around its working folder, which is the better guess in a subfolder.
  const shownRoot = isForTeam ? (rootVariable ?? (findProjectRoot(root) === root ? undefined : ".")) : root;
  const launch = {
    ...program,
    args: [...args, ...(shownRoot ? ["--root", shownRoot] : []), ...(old ? [] : FOR_NEW_ENTRIES)],
  };
  const entry = entryFor(format, launch, old);
  return {
    ...{ title, file, root: inProject && root, keys: [servers, name], entry, isNew: !old, isPortable: isForTeam },
    machinePaths: isForTeam ? absolutePathsIn(entry) : [],
    snippet: settingsText(file, [servers, name], entryFor(format, launch, old && commandOf(old))),
  };
}

/** One file serves all of the user's projects, so each needs a name of its own, even where two folders share one. */
function nameAmong(entries: Record<string, unknown>, root: string): string {
  const isForRoot = (entry: unknown): boolean => relative(rootOfEntry(entry) ?? dirname(root), root) === "";
  const own = Object.keys(entries).find((name) => name.startsWith("callweave") && isForRoot(entries[name]));
  if (own) return own;
  const [short, long] = [basename(root), `${basename(dirname(root))}-${basename(root)}`].map(
    (name) => `callweave-${name.replace(/[^\w-]+/g, "_")}`,
  ) as [string, string];
  let name = short;
  for (let count = 1; name in entries; count++) name = count === 1 ? long : `${long}-${count}`;
  return name;
}
