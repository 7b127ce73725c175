import { keyLines } from "./key-lines";
import { tomlString } from "./write-toml";

/** The text to insert, and where, that adds an entry to `checks.dead_code.keep`. Undefined where no one insertion does. */
export function keepInsertion(toml: string, entry: string): { offset: number; text: string } | undefined {
  const line = keyLines(toml)(["checks", "dead_code", "keep"]);
  const lines = toml.split("\n");
  const offset = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  const text = lines[line - 1]!.replace(/\r$/, "");
  const list = /\bkeep\s*=\s*\[/.exec(text);
  if (list) {
    const end = list.index + list[0].length;
    return {
      offset: offset + end,
      text: tomlString(entry) + (text.slice(end).trimStart().startsWith("]") ? "" : ", "),
    };
  }
  return /^\s*\[\s*checks\.dead_code\s*\]/.test(text)
    ? { offset: offset + text.length, text: `\nkeep = [${tomlString(entry)}]` }
    : undefined;
}
