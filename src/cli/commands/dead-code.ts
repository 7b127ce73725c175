import type { Command } from "commander";
import type { DeadItem } from "../../dead-code/dead-code";
import type { ShownLife } from "../../tools/architecture/dead-code";
import { printAnswer, withJsonOption, withListOptions } from "../answer";
import { columns, styled } from "../output";

const VERDICTS = { live: "is alive.", only_tested: "is used only by tests.", dead: "is dead: no root leads to it." };

export function addDeadCodeCommands(program: Command): void {
  withListOptions(program.command("dead-code").description("list the code that no entry point reaches"))
    .option("--kind <kind>", "only this kind, such as function, module or unused_dependency")
    .option("--path <glob>", "only these files")
    .option("--only-tested", "list what only tests use instead")
    .action(({ kind, path, onlyTested }: { kind?: string; path?: string; onlyTested?: boolean }, command: Command) =>
      printAnswer<DeadItem[]>(command, "dead_code", { kind, path, only_tested: onlyTested }, (items) =>
        items.length === 0
          ? [onlyTested ? "Nothing is used only by tests." : "No dead code was found."]
          : columns(
              items.map((item) => [
                styled("dim", `${item.file}:${item.line}`),
                item.kind,
                styled("bold", item.id.split("::").at(-1)!),
                item.why,
              ]),
            ),
      ),
    );

  withJsonOption(program.command("why-live").description("show the shortest chain that keeps a symbol alive"))
    .argument("<symbol>", "an id (path::Class.method), a unique name, or path:line")
    .action((symbol: string, _options: object, command: Command) =>
      printAnswer<ShownLife>(command, "why_live", { symbol }, ({ symbol: { id }, status, chain }) => [
        `${styled("bold", id)} ${VERDICTS[status]}`,
        ...chain.map((step, index) =>
          index === 0
            ? `  ${step.id} ${step.why}`
            : `  ${step.why} ${step.id}${step.site ? styled("dim", `  ${chain[index - 1]!.file}:${step.site}`) : ""}`,
        ),
      ]),
    );
}
