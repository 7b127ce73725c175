import { type Command, Option } from "commander";
import type { CallFilter } from "../../analysis/call-edges";
import { exportEdges } from "../../export/edges";
import { counted } from "../../model/wording";
import { evidenceOption, provenanceOption } from "../options";
import { notice, printLines } from "../output";
import { withEngine } from "../with-engine";

const LINES_PER_WRITE = 5000;

export function addExportCommands(program: Command): void {
  program
    .command("export")
    .description("print the call edges, one line of JSON for each site and target")
    .addOption(new Option("--format <format>", "the format").choices(["edges"]).default("edges"))
    .addOption(provenanceOption())
    .addOption(evidenceOption())
    .action((filter: CallFilter, command: Command) =>
      withEngine(command, ({ project }) => {
        const { lines, guessesLeftOut } = exportEdges(project, filter);
        for (let at = 0; at < lines.length; at += LINES_PER_WRITE) printLines(lines.slice(at, at + LINES_PER_WRITE));
        if (guessesLeftOut > 0)
          notice(`Left out ${counted(guessesLeftOut, "guess", "guesses")}. --evidence can add them.`);
      }),
    );
}
