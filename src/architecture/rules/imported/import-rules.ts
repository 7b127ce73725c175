/** Turns another tool's import rules into ours. Its configuration is read and never run, and nothing is dropped silently. */
import { posix } from "node:path";
import { readConfig } from "../../../config/config";
import { tomlTable } from "../../../config/write-toml";
import { graphPath } from "../../../graph/lookup";
import type { Project } from "../../../graph/project";
import { CallweaveError, messageOf } from "../../../model/errors";
import { readWorkingFile } from "../../../platform/working-file";
import { judgeRule, sourcesOf } from "../breaches";
import { dependencyCruiser } from "./dependency-cruiser";
import type { Draft, OtherTool, RuleDraft } from "./draft";
import { importLinter } from "./import-linter";
import { tach } from "./tach";

const TOOLS = [importLinter, tach, dependencyCruiser];

export interface ImportedRules {
  tool: string;
  file: string;
  rules: number;
  /** To add to the configuration. */
  toml: string;
  left: string[];
}

/** From the given file, or else from each tool's own. */
export function importRules(project: Project, given?: string): ImportedRules[] {
  const path = given === undefined ? undefined : graphPath(project, given);
  if (path !== undefined && /\.[cm]?[jt]s$/.test(path)) {
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      `${given} is a program, which is never run. Save its value as JSON, and give that file.`,
    );
  }
  const names = new Set(project.config.config.checks.rules.map(({ name }) => name));
  const found = TOOLS.flatMap((tool) => {
    for (const file of path === undefined ? tool.files : isFor(tool, path) ? [path] : []) {
      const draft = draftFrom(project, tool, file);
      if (draft)
        return {
          tool: tool.name,
          file,
          rules: draft.rules.length,
          toml: tomlOf(project, draft, names),
          left: draft.left,
        };
    }
    return [];
  });
  if (found.length > 0) return found;
  const files = path ?? [...new Set(TOOLS.flatMap((tool) => tool.files))].join(", ");
  const message = `No configuration of import-linter, tach or dependency-cruiser was found in ${files}. Name its file, inside the project; one written as a program must be saved as JSON first.`;
  throw new CallweaveError("FILE_NOT_FOUND", message);
}

function isFor(tool: OtherTool, path: string): boolean {
  const name = posix.basename(path);
  if (TOOLS.some(({ files }) => files.includes(name))) return tool.files.includes(name);
  return tool === (name.endsWith(".json") ? dependencyCruiser : /tach.*\.toml$/.test(name) ? tach : importLinter);
}

function draftFrom(project: Project, tool: OtherTool, file: string): Draft | undefined {
  const read = (path: string): string | undefined => readWorkingFile(project.root, path);
  const [sources, others] = [project.graph.files(), project.unread.files()].map((files) =>
    files.map(({ path }) => path),
  ) as [string[], string[]];
  const text = read(file);
  try {
    return text === undefined ? undefined : tool.translate(file, text, { sources, others, read });
  } catch (error) {
    throw new CallweaveError("INVALID_CONFIG", `${file} cannot be read: ${messageOf(error).split("\n")[0]}.`);
  }
}

function tomlOf(project: Project, { rules, cycles }: Draft, taken: Set<string>): string {
  const sources = sourcesOf(project);
  const finished = rules.map((rule): RuleDraft => {
    let { name } = rule;
    for (let count = 2; taken.has(name); count++) name = `${rule.name} (${count})`;
    taken.add(name);
    // One contract becomes several rules, and each needs only some of its exceptions.
    const [read] = readConfig({ checks: { rules: [JSON.parse(JSON.stringify(rule))] } }, [], () => {}).checks.rules;
    if (!read?.except.length) return { ...rule, name };
    const { idleExceptions } = judgeRule(project, read, sources);
    return { ...rule, name, except: read.except.filter((_, index) => !idleExceptions.includes(index)) };
  });
  const tables = finished.map((rule) => tomlTable("[[checks.rules]]", rule));
  return [...(cycles ? [tomlTable("[checks.cycles]", cycles)] : []), ...tables].join("\n");
}
