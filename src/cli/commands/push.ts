import { type Command, Option } from "commander";
import { counted } from "../../model/wording";
import { printJson, printLines, warn } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";

interface PushOptions {
  replace?: boolean;
  remove?: string;
  json?: boolean;
}

export function addPushCommand(program: Command): void {
  program
    .command("push")
    .summary("send the graph to your team's Neo4j")
    .description("Sends what has changed in the graph to the Neo4j of NEO4J_URI, NEO4J_USER and NEO4J_PASSWORD.")
    .option("--replace", "overwrite a project of the same name that looks like another one")
    .addOption(new Option("--remove <project>", "delete this project from the server instead").conflicts("replace"))
    .option("--json", "print the counts as JSON")
    .action(push);
}

async function push({ replace, remove, json }: PushOptions, command: Command): Promise<void> {
  // Before indexing, so that a missing setting is reported at once.
  const address = (await import("../../export/neo4j/server")).neo4jAddress();
  const { pushProject, removeProject } = await import("../../export/neo4j/push");
  const task = { onProgress: showProgress };
  if (remove !== undefined) {
    const removed = await removeProject(remove, task);
    return json
      ? printJson({ project: remove, removed })
      : printLines([`Removed ${counted(removed, "node")} of ${remove} from ${address}.`]);
  }
  const summary = await withEngine(command, ({ project }) => pushProject(project, { replace, ...task }));
  summary.warnings.forEach(warn);
  if (json) return printJson(summary);
  const { project, sent, removed, linked } = summary;
  const size = ({ nodes, relationships }: typeof sent): string =>
    `${counted(nodes, "node")} and ${counted(relationships, "relationship")}`;
  printLines([
    `${project} has ${size(summary)} on ${address}.`,
    sent.nodes + removed === 0
      ? "Nothing had changed."
      : `Sent ${size(sent)}, and removed ${counted(removed, "node")}.`,
    ...(linked.length > 0 ? [`Imports link it with ${linked.join(", ")}.`] : []),
  ]);
}
