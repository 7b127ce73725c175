import { posix } from "node:path";
import picomatch from "picomatch";
import { parse as parseToml } from "smol-toml";
import { globMatcher } from "../config/globs";
import { readWorkingFile } from "../platform/working-file";

/** In the order in which pytest looks for them, each with its section. */
const CONFIGURATIONS = [
  ["pytest.toml", "pytest"],
  [".pytest.toml", "pytest"],
  ["pytest.ini", "pytest"],
  [".pytest.ini", "pytest"],
  ["pyproject.toml", "tool.pytest.ini_options"],
  ["pyproject.toml", "tool.pytest"],
  ["tox.ini", "pytest"],
  ["setup.cfg", "tool:pytest"],
] as const;

/** Whether plain `pytest` in the root would collect a file. Naming one that it would not, such as an example, can fail. */
export function pytestCollects(root: string): (path: string) => boolean {
  let settings: Record<string, unknown> | undefined;
  for (const [file, section] of CONFIGURATIONS) {
    const text = settings ? undefined : readWorkingFile(root, file);
    if (text !== undefined) settings = file.endsWith(".toml") ? tomlSection(text, section) : iniSection(text, section);
  }
  const listed = (key: string): string[] =>
    [settings?.[key] ?? []].flat().flatMap((value) => (typeof value === "string" ? (value.match(/\S+/g) ?? []) : []));
  const folders = listed("testpaths").flatMap((glob) => [
    globMatcher(posix.normalize(glob).replace(/^\.$/, "")),
    globMatcher(posix.join(glob, "**")),
  ]);
  const patterns = listed("python_files");
  const names = (patterns.length > 0 ? patterns : ["test_*.py", "*_test.py"]).map((glob) => `**/${glob}`);
  const isNamed = picomatch(names, { dot: true });
  return (path) => isNamed(path) && (folders.length === 0 || folders.some((holds) => holds(path)));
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

function iniSection(text: string, section: string): Record<string, unknown> | undefined {
  const body = text.split(/^(?=\[)/m).find((part) => part.startsWith(`[${section}]`));
  const entries = body?.replace(/^\s*[#;].*$/gm, "").matchAll(/^(\w+)[ \t]*[=:](.*(?:\n+[ \t].*)*)/gm);
  return entries && Object.fromEntries([...entries].map(([, key, value]) => [key!, value]));
}
