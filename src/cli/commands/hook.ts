import { text } from "node:stream/consumers";
import type { Command } from "commander";
import type { Project } from "../../graph/project";
import { groupBy } from "../../model/collections";
import { messageOf } from "../../model/errors";
import { counted } from "../../model/wording";
import { notice, print } from "../output";
import { withEngine } from "../with-engine";

const [MOST_BREAKS, MOST_TEST_FILES, MOST_TESTS_OF_A_FILE] = [10, 8, 3];

export function addHookCommand(program: Command): void {
  program
    .command("hook")
    .description("for an agent's hook after an edit: say what it broke, and which tests to run")
    .action(async (_options: object, command: Command) => {
      // Clients take most exit codes for a refusal of the edit, so a failure here is only said.
      try {
        const { hook_event_name: hookEventName = "PostToolUse" } = JSON.parse(
          (await text(process.stdin)) || "{}",
        ) as Record<string, string>;
        const lines = await withEngine(command, ({ project }) => afterEdit(project));
        if (lines.length > 0)
          print(JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext: lines.join("\n") } }));
      } catch (error) {
        notice(`Callweave could not judge the edit: ${messageOf(error)}`);
      }
    });
}

async function afterEdit(project: Project): Promise<string[]> {
  const [{ compareChanges }, { selectTests }, { findBreaks }] = await Promise.all([
    import("../../changes/comparison"),
    import("../../changes/selection/select-tests"),
    import("../../review/review-changes"),
  ]);
  return compareChanges(project, {}, async (comparison) => {
    const breaks = (await findBreaks(comparison)).filter(({ severity }) => severity === "error");
    const { tests } = selectTests(comparison);
    const files = [...groupBy(tests, ({ file }) => file)];
    const names = files
      .slice(0, MOST_TEST_FILES)
      .flatMap(([file, own]) =>
        own.length > MOST_TESTS_OF_A_FILE ? `${file} (${own.length})` : own.map(({ id }) => id),
      );
    return [
      ...(breaks.length > 0 ? [`Callweave proves ${counted(breaks.length, "break")} in the uncommitted changes:`] : []),
      ...breaks.slice(0, MOST_BREAKS).map(({ file, line, message }) => `${file}:${line} ${message}`),
      ...(tests.length > 0
        ? [
            `${counted(tests.length, "test")} to run (\`callweave affected --run\`): ${names.join(", ")}${files.length > MOST_TEST_FILES ? ", …" : ""}`,
          ]
        : []),
    ];
  });
}
