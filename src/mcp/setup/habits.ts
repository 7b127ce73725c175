/** What makes an agent use the server: a short guide that it reads, and a hook that tells it what an edit broke. */
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isTable } from "../../config/settings";
import { CallweaveError } from "../../model/errors";
import { writeAtomically } from "../../platform/atomic-write";
import { pathWithin } from "../../platform/project-root";
import { readSettings, setInFile } from "./config-file";
import type { AgentClient } from "./formats";

const PURPOSE = "Use to find how code works, who calls it, what a change breaks and which tests to run, before grep.";
const GUIDE = `# Callweave

This project has a code graph, served by the \`callweave\` MCP server.

- To learn how something works, call \`explore\` with the route, name, stack trace, message or question.
- Before changing a function, call \`find_callers\` or \`impact_of_symbol\`, and read the places listed as unsure.
- After editing, call \`review_changes\` for what broke and \`change_impact\` for the tests to run.
- \`more_tools\` lists and runs the rest, such as \`flow\`, \`entry_points\` and \`dead_code\`.
`;
const skillIn = (folder: string): [string, string] => [
  `${folder}/skills/callweave/SKILL.md`,
  `name: callweave\ndescription: ${PURPOSE}`,
];

/** Each client's file, and its front matter. */
const GUIDES: Partial<Record<AgentClient, [file: string, head: string]>> = {
  "claude-code": skillIn(".claude"),
  codex: skillIn(".agents"),
  gemini: skillIn(".gemini"),
  opencode: skillIn(".opencode"),
  cursor: [".cursor/rules/callweave.mdc", `description: ${PURPOSE}\nalwaysApply: true`],
  vscode: [".github/instructions/callweave.instructions.md", 'applyTo: "**"'],
  windsurf: [".windsurf/rules/callweave.md", "trigger: always_on"],
};

const HOOKS: Partial<Record<AgentClient, { own: string; shared: string; event: string; matcher: string }>> = {
  "claude-code": {
    own: ".claude/settings.local.json",
    shared: ".claude/settings.json",
    event: "PostToolUse",
    matcher: "Edit|MultiEdit|Write",
  },
  gemini: {
    own: ".gemini/settings.json",
    shared: ".gemini/settings.json",
    event: "AfterTool",
    matcher: "replace|write_file",
  },
};
const OUR_COMMAND = /(?:callweave|cli\.js"?) hook\b/;

export function habitsOf(client: AgentClient): { guide: boolean; hook: boolean } {
  return { guide: client in GUIDES, hook: client in HOOKS };
}

/** Returns its path. One that is there may have been edited, and stays. */
export function writeGuide(client: AgentClient, root: string): string {
  const [file, head] = GUIDES[client]!;
  const path = join(root, file);
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  if (pathWithin(root, realpathSync.native(folder)) === undefined)
    throw new CallweaveError("PERMISSION_DENIED", `${file} lies outside the project, behind a link.`);
  if (!existsSync(path)) writeAtomically(path, `---\n${head}\n---\n\n${GUIDE}`);
  return file;
}

/**
 * Returns the path of the client's settings.
 * @param words The command that runs `callweave hook` on this machine. Left out, the hook is one for the team.
 */
export function writeHook(client: AgentClient, root: string, words: string[] | undefined): string {
  const { own, shared, event, matcher } = HOOKS[client]!;
  const file = join(root, words ? own : shared);
  const hooks = readSettings(file)?.hooks;
  const groups: unknown[] = [isTable(hooks) ? (hooks[event] ?? []) : []].flat();
  const isOurs = (group: unknown): boolean =>
    isTable(group) &&
    Array.isArray(group.hooks) &&
    group.hooks.every((hook) => isTable(hook) && OUR_COMMAND.test(String(hook.command)));
  const command = words ? shellLine(client, words) : "callweave hook";
  setInFile(
    { file, root },
    ["hooks", event],
    [...groups.filter((group) => !isOurs(group)), { matcher, hooks: [{ type: "command", command }] }],
  );
  return words ? own : shared;
}

/** A hook is a line for a shell, and no quoting of these characters means the same in all of them. */
function shellLine(client: AgentClient, words: readonly string[]): string {
  const isWindows = process.platform === "win32";
  const spelled = words.map((word) => (isWindows ? word.replaceAll("\\", "/") : word));
  const unsafe = spelled.find((word) => /["$`\\%\n]/.test(word));
  if (unsafe !== undefined)
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      `A hook cannot name ${unsafe}. Use --portable, or move it to a plainer path.`,
    );
  const line = spelled.map((word) => (/^[\w-]+$/.test(word) ? word : `"${word}"`)).join(" ");
  // PowerShell takes a quoted word for a string.
  return isWindows && client === "gemini" ? `& ${line}` : line;
}
