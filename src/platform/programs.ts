/** Finds and starts other programs. */
import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { accessSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import spawnAnything from "cross-spawn";

/** Also true of an alias of the Microsoft Store's, which can be started and yet fails `stat`. */
export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return isStoreAlias(path);
  }
}

/** `which` passes over these. One may stand for a program that is not installed, so they are the last place to look. */
export function storeAliasOnPath(name: string, path = ""): string | undefined {
  const file = name.replace(/(\.exe)?$/i, ".exe");
  return path
    .split(delimiter)
    .map((folder) => resolve(folder, file))
    .find(isStoreAlias);
}

function isStoreAlias(path: string): boolean {
  if (!/[\\/]Microsoft[\\/]WindowsApps[\\/].*\.exe$/i.test(path)) return false;
  try {
    accessSync(path);
    return true;
  } catch {
    return false;
  }
}

/** Only a batch file or a script needs cross-spawn, which takes an alias that exits with 1 for a missing program. */
export function startProgram(program: string, args: readonly string[], options: SpawnOptions): ChildProcess {
  return (/\.exe$/i.test(program) ? spawn : spawnAnything)(program, args, options);
}
