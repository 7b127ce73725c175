import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { AGENT_CLIENTS, type AgentClient } from "../../mcp/setup/formats";
import { CallweaveError } from "../../model/errors";
import { assetPath } from "../../platform/assets";
import { storeEnvironment } from "../../platform/store-folders";
import type { GraphStatus } from "../../tools/graph/graph-status";
import { askTool } from "../answer";
import type { CommonOptions } from "../options";
import { notice, print, printLines, styled, warn } from "../output";
import { overviewLines } from "../overview";
import { withEngine } from "../with-engine";

interface InitOptions {
  client?: AgentClient[];
  write?: boolean;
  portable?: boolean;
  guide?: boolean;
  hook?: boolean;
}

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("index the project, and print an overview and the MCP set-up for your agent")
    .addOption(
      new Option("--client <names...>", "whose set-up to print (default: those in use here)").choices(AGENT_CLIENTS),
    )
    .option("--write", "merge the set-up into the client's file, keeping its other entries")
    .option("--portable", "use no path of this machine, so that the file can be committed")
    .option("--no-portable", "use this machine's paths, even in an entry that is portable")
    .option("--guide", "with --write, also add a short skill or rules file that tells the agent when to ask")
    .option("--hook", "with --write, also add a hook that tells the agent what each edit broke")
    .action(init);
}

async function init(options: InitOptions, command: Command): Promise<void> {
  if (options.write && !options.client) {
    throw new CallweaveError("INVALID_ARGUMENT", `--write needs --client, with any of ${AGENT_CLIENTS.join(", ")}.`);
  }
  if ((options.guide || options.hook) && !options.write)
    throw new CallweaveError("INVALID_ARGUMENT", "--guide and --hook need --write.");
  const { store = process.env.CALLWEAVE_STORE } = command.optsWithGlobals<CommonOptions>();
  await withEngine(command, async ({ project }) => {
    printLines(overviewLines((await askTool<GraphStatus>(project, "graph_status", {})).data));
    await setUpAgents(project.root, store, options);
  });
}

async function setUpAgents(
  root: string,
  store: string | undefined,
  { client, write, portable, ...asked }: InitOptions,
): Promise<void> {
  const [{ agentSetup, detectAgentClients }, { mergeAgentSetup }, { describeMerge, portableWarnings }] =
    await Promise.all([
      import("../../mcp/setup/clients"),
      import("../../mcp/setup/merge"),
      import("../../mcp/setup/report"),
    ]);
  const args = [assetPath("dist", "cli.js"), "mcp", ...(store ? ["--store", resolve(store)] : [])];
  for (const name of client ?? detectAgentClients(root)) {
    const setup = agentSetup(name, root, { command: process.execPath, args, env: storeEnvironment() }, portable);
    print();
    if (write) printLines([describeMerge(setup, setup.file, mergeAgentSetup(setup))]);
    else {
      printLines([styled("bold", `For ${setup.title}, add this to ${setup.file}`)]);
      print(setup.snippet.trimEnd());
    }
    if (portable && !setup.isPortable)
      warn(`${setup.title} has no file in the project, so its entry is this machine's.`);
    portableWarnings(setup).forEach(warn);
    if (write)
      await addHabits(
        name,
        root,
        setup.isPortable ? undefined : [process.execPath, args[0]!, "hook", ...args.slice(2), "--root", root],
        asked,
      );
  }
  if (!write) notice(`\n\`callweave init --client NAME --write\` adds it for you. Names: ${AGENT_CLIENTS.join(", ")}.`);
}

/** Adds those that were asked for, and offers the others. */
async function addHabits(
  client: AgentClient,
  root: string,
  hookCommand: string[] | undefined,
  asked: Pick<InitOptions, "guide" | "hook">,
): Promise<void> {
  const { habitsOf, writeGuide, writeHook } = await import("../../mcp/setup/habits");
  const has = habitsOf(client);
  const habits = {
    guide: { add: () => writeGuide(client, root), gives: "a short guide to when to ask Callweave" },
    hook: {
      add: () => writeHook(client, root, hookCommand),
      gives: "a hook that says what each edit broke and which tests to run",
    },
  };
  for (const name of ["guide", "hook"] as const) {
    if (asked[name] && has[name]) print(`${habits[name].add()} has ${habits[name].gives}.`);
    else if (asked[name]) warn(`There is no ${name} for ${client}.`);
    else if (has[name]) notice(`--${name} also adds ${habits[name].gives}.`);
  }
}
