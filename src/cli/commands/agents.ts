import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import type { ToolSet } from "../../mcp/tool-list";
import { CallweaveError, messageOf } from "../../model/errors";
import { failureEnvelope } from "../../tools/envelope";
import { type Format, FORMATS } from "../../tools/tool";
import { printEnvelope } from "../answer";
import { collect, type CommonOptions } from "../options";
import { columns, notice, printLines, styled } from "../output";
import { showProgress } from "../progress";
import { rootOf } from "../with-engine";

interface McpOptions extends CommonOptions {
  tools: ToolSet;
  format: Format;
  workspaceRoot?: string[];
  allowFolder?: string[];
}

export function addAgentCommands(program: Command): void {
  program
    .command("tool")
    .description("run any tool of the catalogue and print its envelope")
    .argument("[name]", "the tool (default: list them)")
    .argument("[json]", "its arguments as a JSON object, or - to read them from stdin")
    .action(runNamedTool);

  program
    .command("mcp")
    .description("serve the tools to an agent over MCP, on stdio")
    .addOption(
      new Option("--tools <set>", "list all tools, eight, or a lean set with a way to the rest")
        .choices(["all", "core", "lean"])
        .default("all"),
    )
    .addOption(
      new Option("--format <format>", "how a tool answers unless a call says").choices(FORMATS).default("json"),
    )
    .option("--workspace-root <dir>", "another root of the workspace, for the repo argument (may be repeated)", collect)
    .option("--allow-folder <dir>", "let index_repo open what is under this folder (may be repeated)", collect)
    .action(async (_options: object, command: Command) => {
      const {
        root,
        store,
        tools,
        format,
        workspaceRoot = [],
        allowFolder = [],
      } = command.optsWithGlobals<McpOptions>();
      const { serveOnStdio } = await import("../../mcp/server");
      await serveOnStdio({
        root,
        store,
        tools,
        format,
        workspaceRoots: workspaceRoot,
        allowedFolders: allowFolder,
        onNotice: notice,
      });
      // A worker or a clone that is still winding down must not outlive the client.
      process.exit();
    });
}

async function runNamedTool(
  name: string | undefined,
  json: string | undefined,
  _options: object,
  command: Command,
): Promise<void> {
  if (name === undefined) {
    const { availableTools } = await import("../../tools/catalogue");
    const rows = availableTools().map((tool) => [styled("bold", tool.name), Object.keys(tool.input.shape).join(", ")]);
    return printLines(columns(rows));
  }
  const startedAt = performance.now();
  const { store } = command.optsWithGlobals<CommonOptions>();
  const { Repositories } = await import("../../mcp/repositories");
  let repositories: InstanceType<typeof Repositories> | undefined;
  try {
    const args = parseArguments(json === "-" ? await text(process.stdin) : json);
    const roots = [rootOf(command)];
    repositories = new Repositories({ roots, store, allowedFolders: "any", onNotice: notice });
    printEnvelope(await repositories.callTool(name, args, { onProgress: showProgress }));
  } catch (error) {
    printEnvelope(failureEnvelope(error, startedAt));
  } finally {
    await repositories?.close();
  }
}

function parseArguments(json = "{}"): unknown {
  try {
    return JSON.parse(json.trim());
  } catch (error) {
    throw new CallweaveError("INVALID_ARGUMENT", `The arguments are not JSON: ${messageOf(error)}.`);
  }
}
