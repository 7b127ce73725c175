import { extname } from "node:path";
import { type Command, Option } from "commander";
import { DIRECTIONS, EXPORT_FORMATS, type ExportFormat, type Relation, RELATIONS } from "../../export/formats";
import type { Selection } from "../../export/graph/select-graph";
import { CallweaveError } from "../../model/errors";
import { evidenceOption, listOf, provenanceOption, wholeNumber } from "../options";
import { notice } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";
import { writeLines } from "../write-lines";

interface ExportOptions extends Omit<Selection, "relations"> {
  format?: ExportFormat;
  output?: string;
  kinds?: Relation[];
}

const FORMATS = Object.keys(EXPORT_FORMATS) as ExportFormat[];

export function addExportCommands(program: Command): void {
  program
    .command("export")
    .description("write the graph, whole or around a symbol, for another program")
    .addOption(new Option("--format <format>", "default: by the output's ending, else edges").choices(FORMATS))
    .option("-o, --output <file>", "write to this file (default: stdout)")
    .option("--around <symbol>", "only what is near this symbol, class or file")
    .option("--depth <n>", "with --around, follow this many edges (default: 1)", wholeNumber)
    .addOption(
      new Option("--direction <way>", "with --around, follow edges into it, out of it or both (the default)").choices(
        DIRECTIONS,
      ),
    )
    .option(
      "--kinds <kinds>",
      `which edges, of ${RELATIONS.join(",")} (default: all for json and graphml, else calls)`,
      listOf(RELATIONS),
    )
    .addOption(provenanceOption())
    .addOption(evidenceOption())
    .action(writeExport);

  program
    .command("visual")
    .description("write the dashboard and the module map as one HTML file that works offline")
    .option("-o, --output <file>", "write to this file, or - for stdout", "callweave.html")
    .action(({ output }: ExportOptions, command: Command) => writeExport({ format: "html", output }, command));
}

async function writeExport({ format, output, kinds, ...choices }: ExportOptions, command: Command): Promise<void> {
  if (choices.around === undefined && (choices.depth !== undefined || choices.direction !== undefined)) {
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      "--depth and --direction need --around, with the symbol to start from.",
    );
  }
  const ending = extname(output ?? "").toLowerCase();
  format ??= FORMATS.find((name) => EXPORT_FORMATS[name].includes(ending));
  if (!format && ending) {
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      `No format ends in ${ending}. Give --format, with one of ${FORMATS.join(", ")}.`,
    );
  }
  await withEngine(command, async ({ project }) => {
    const { exportGraph } = await import("../../export/export-graph");
    const task = { onProgress: showProgress };
    const { lines, notices } = await exportGraph(project, format ?? "edges", { ...choices, relations: kinds }, task);
    await writeLines(lines, output);
    notices.forEach(notice);
    if (output !== undefined && output !== "-") notice(`Wrote ${output}.`);
  });
}
