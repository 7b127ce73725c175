/**
 * A repository's configuration is read before anyone has trusted it, and is often half edited. So it is data that can
 * name no program, and a wrong value is reported on its line and replaced by its default.
 */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse, TomlError } from "smol-toml";
import { messageOf } from "../model/errors";
import { decodeSource } from "../platform/decode-source";
import { explainFileError } from "../platform/file-errors";
import { type Config, readConfig } from "./config";
import { keyLines } from "./key-lines";
import { type KeyPath, type Severity, spellKey } from "./settings";

/** The first that exists is read. The second is another tool's file, with the same keys. */
export const CONFIG_FILES = [".callweave.toml", ".livegraph.toml"] as const;
const MAX_CONFIG_BYTES = 1_000_000;

export interface ConfigProblem {
  severity: Severity;
  /** Relative to the root. */
  file: string;
  line: number;
  /** Left out when the file as a whole cannot be read. */
  key?: string;
  message: string;
}

export interface LoadedConfig {
  /** With the default in place of every missing or wrong value. */
  config: Config;
  problems: ConfigProblem[];
  /** Relative to the root. Left out when there is none. */
  file?: string;
  /** The line that sets the key, or else the nearest table around it. */
  lineOf(path: KeyPath): number;
}

/** Never throws: what is wrong with the file is in `problems`. */
export function loadConfig(root: string): LoadedConfig {
  for (const file of CONFIG_FILES) {
    try {
      const stats = statSync(join(root, file), { throwIfNoEntry: false });
      if (!stats) continue;
      if (!stats.isFile()) throw new Error("it is not a file");
      if (stats.size > MAX_CONFIG_BYTES) throw new Error("it is larger than 1 MB");
      return parseConfig(decodeSource(readFileSync(join(root, file))), file);
    } catch (error) {
      return unusable(file, 1, `The configuration cannot be read: ${explainFileError(error)}.`);
    }
  }
  return defaults();
}

export function parseConfig(toml: string, file: string): LoadedConfig {
  let values: unknown;
  try {
    values = parse(toml);
  } catch (error) {
    const line = error instanceof TomlError ? error.line : 1;
    // Text that is pasted from a web page brings characters that look right and are not.
    const hasLookalike = /[\u00a0\u2018\u2019\u201c\u201d]/.test(toml.split("\n")[line - 1] ?? "");
    const hint = hasLookalike ? " The line holds a non-breaking space or a curly quote: type a plain one." : "";
    return unusable(file, line, `${messageOf(error).split("\n")[0]}.${hint}`);
  }
  const lineOf = keyLines(toml);
  const problems: ConfigProblem[] = [];
  const config = readConfig(values, [], (severity, path, message) => {
    problems.push({ severity, file, line: lineOf(path), key: spellKey(path), message });
  });
  return { config, problems: problems.sort((a, b) => a.line - b.line), file, lineOf };
}

export function describeProblem({ file, line, message }: ConfigProblem): string {
  return `${file}:${line}: ${message}`;
}

function defaults(): LoadedConfig {
  return { config: readConfig({}, [], () => {}), problems: [], lineOf: () => 1 };
}

function unusable(file: string, line: number, message: string): LoadedConfig {
  return { ...defaults(), file, problems: [{ severity: "error", file, line, message }] };
}
