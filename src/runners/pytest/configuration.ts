/** Reads pytest's settings, without running anything. */
import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { iniSections } from "../../platform/ini";

/** In the order in which pytest looks for them, each with its section. */
const SECTIONS = [
  ["pytest.toml", "pytest"],
  [".pytest.toml", "pytest"],
  ["pytest.ini", "pytest"],
  [".pytest.ini", "pytest"],
  ["pyproject.toml", "tool.pytest.ini_options"],
  ["pyproject.toml", "tool.pytest"],
  ["tox.ini", "pytest"],
  ["setup.cfg", "tool:pytest"],
] as const;
const CONFIGURATION_NAME =
  /^(\.?pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg|(uv|poetry|pdm|pixi|Pipfile)\.lock|Pipfile|pylock(\..+)?\.toml|(conda-lock|environment)\.ya?ml|\.python-version|.*(requirements|constraints).*\.(txt|in))$/;
/** As a shell splits them. */
const WORD = /(?:[^\s"']+|"[^"]*"|'[^']*')+/g;

export interface Settings {
  /** The file that holds them. */
  path: string;
  /** Each as a list of words. */
  values: ReadonlyMap<string, string[]>;
}

/** Gives the text of a root-relative file, if it is there. */
export type ReadFile = (path: string) => string | undefined;

/** Whether a root-relative path is pytest's configuration, or a lock or requirements file. */
export function isTestConfiguration(path: string): boolean {
  return CONFIGURATION_NAME.test(posix.basename(path)) || /(^|\/)requirements\/[^/]+\.(txt|in)$/.test(path);
}

/** Those that pytest finds in the folder itself, which is empty or ends in `/`. */
export function settingsIn(folder: string, read: ReadFile): Settings | undefined {
  for (const [name, section] of SECTIONS) {
    const text = read(folder + name);
    if (text === undefined) continue;
    const table = name.endsWith(".toml") ? tomlSection(text, section) : iniSections(text).get(section);
    if (!table) continue;
    return { path: folder + name, values: new Map(Object.entries(table).map(([key, value]) => [key, wordsOf(value)])) };
  }
  return undefined;
}

function wordsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.filter((item) => typeof item === "string");
  const words = typeof value === "string" ? (value.match(WORD) ?? []) : [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

function tomlSection(text: string, section: string): Record<string, unknown> | undefined {
  try {
    type Table = Record<string, unknown> | undefined;
    return section.split(".").reduce<Table>((table, key) => table?.[key] as Table, parseToml(text));
  } catch {
    // pytest will say what is wrong with it.
    return undefined;
  }
}
