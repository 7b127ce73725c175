/** The program behind action.yml. It turns a workflow's event and the action's inputs into calls of the command line. */
import { writeFileSync } from "node:fs";
import { workflowCommand } from "../../export/checks/github";
import { CallweaveError, messageOf } from "../../model/errors";
import { counted } from "../../model/wording";
import { fenced } from "../../assistant/markdown";
import { EXIT_CANNOT_RUN } from "../exit";
import { baseArguments, commonArguments, extraArguments, isOn } from "./action-inputs";
import { postSaved, review } from "./action-review";
import { addSummary, callweave, input, setOutput, type WorkflowEvent, workflowEvent } from "./workflow-run";

/** Under any other event, such as a comment, the checkout may be a fork's while the job holds the repository's secrets. */
const EVENTS_THAT_MAY_RUN_TESTS = ["pull_request", "push", "merge_group", "schedule", "workflow_dispatch"];
const MOST_TESTS_IN_SUMMARY = 200;

async function check(): Promise<number> {
  const args = ["check", ...commonArguments(), ...extraArguments()];
  const { status, stdout } = await callweave([...args, "--format", "github"], { isCaptured: true });
  process.stdout.write(stdout);
  setOutput("count", stdout.split("\n").filter(Boolean).length);
  if (input("sarif-file") === "") return status;
  const sarif = await callweave([...args, "--format", "sarif"], { isCaptured: true });
  if (sarif.stdout) writeFileSync(input("sarif-file"), sarif.stdout);
  return Math.max(status, sarif.status);
}

async function affected(event: WorkflowEvent): Promise<number> {
  const runs = runsTests(event);
  const args = ["affected", ...commonArguments(), ...(await baseArguments(event))];
  const extra = extraArguments();
  // What follows `--` is for the test runner, and means nothing to a listing.
  const own = extra.includes("--") ? extra.slice(0, extra.indexOf("--")) : extra;
  const { status, stdout } = await callweave([...args, ...own], { isCaptured: true });
  if (status !== 0) return status;
  const tests = stdout.split("\n").filter(Boolean);
  setOutput("tests", tests.join("\n"));
  setOutput("count", tests.length);
  const listed = tests.slice(0, MOST_TESTS_IN_SUMMARY).join("\n");
  const rest =
    tests.length > MOST_TESTS_IN_SUMMARY ? `\n\nand ${counted(tests.length - MOST_TESTS_IN_SUMMARY, "other")}` : "";
  addSummary(`## Tests to run\n\n${listed ? fenced(listed) + rest : "None is affected."}`);
  return runs && tests.length > 0 ? (await callweave([...args, "--run", ...extra])).status : 0;
}

async function store(event: WorkflowEvent): Promise<number> {
  const runs = runsTests(event);
  const { status } = await callweave(["ingest-history", "--since-last", ...commonArguments()]);
  return status === 0 && runs ? (await callweave(["trace", ...commonArguments(), ...extraArguments()])).status : status;
}

function runsTests({ name }: WorkflowEvent): boolean {
  if (!isOn("run-tests")) return false;
  if (EVENTS_THAT_MAY_RUN_TESTS.includes(name)) return true;
  const why = "a fork's code could run beside the repository's secrets";
  throw new CallweaveError("INVALID_ARGUMENT", `run-tests is refused on ${name}, where ${why}. Use pull_request.`);
}

const COMMANDS = new Map<string, (event: WorkflowEvent) => Promise<number>>(
  Object.entries({ check, review, affected, post: postSaved, store }),
);

async function main(): Promise<number> {
  const command = COMMANDS.get(input("command"));
  if (command) return command(workflowEvent());
  throw new CallweaveError("INVALID_ARGUMENT", `command must be one of ${[...COMMANDS.keys()].join(", ")}.`);
}

main().then(
  (status) => (process.exitCode = status),
  (error: unknown) => {
    console.log(workflowCommand("error", { title: "Callweave" }, messageOf(error)));
    process.exitCode = EXIT_CANNOT_RUN;
  },
);
