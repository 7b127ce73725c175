import type { TomlValue } from "../../../config/write-toml";
import type { ProjectFiles } from "../../../languages/support/packaging";

/** The keys of a `[[checks.rules]]` table. */
export type RuleDraft = { name: string } & Record<string, TomlValue | undefined>;

export interface Draft {
  rules: RuleDraft[];
  /** The keys of a `[checks.cycles]` table. */
  cycles?: Record<string, TomlValue>;
  /** What could not be carried over, a sentence each. */
  left: string[];
}

export interface OtherTool {
  name: string;
  /** In the order in which the tool looks for them. */
  files: string[];
  /** Undefined where the file holds nothing for this tool. */
  translate(file: string, text: string, files: ProjectFiles): Draft | undefined;
}

/** One string or a list of them, as most of these settings take. */
export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
