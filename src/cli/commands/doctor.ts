import type { Command } from "commander";
import { EXIT_FAILED } from "../exit";
import type { CommonOptions } from "../options";
import { columns, printJson, printLines, type Style, styled } from "../output";
import { rootOf } from "../with-engine";

const STYLES: Record<string, Style> = { ok: "green", off: "yellow", broken: "red" };

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .summary("show what is set up, what is not, and the fix")
    .description(
      "Shows what is set up, what is not, and the fix. It changes nothing. Exits with 1 if something is broken.",
    )
    .option("--python <program>", "the interpreter or environment to look at (default: the project's)")
    .option("--json", "print JSON")
    .action(async (_options: object, command: Command) => {
      const { store, python, json } = command.optsWithGlobals<CommonOptions & { python?: string; json?: boolean }>();
      const { diagnose } = await import("../doctor/diagnose");
      const findings = await diagnose(() => rootOf(command), { store, python });
      if (findings.some(({ status }) => status === "broken")) process.exitCode = EXIT_FAILED;
      if (json) return printJson(findings);
      const rows = findings.flatMap(({ status, subject, detail, fix }) => [
        [styled(STYLES[status]!, status), styled("bold", subject), detail],
        ...(fix ? [["", "", styled("cyan", fix)]] : []),
      ]);
      printLines(columns(rows));
    });
}
