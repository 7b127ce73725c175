import { join } from "node:path";
import type { Command } from "commander";
import { CallweaveError } from "../../model/errors";
import {
  chosenModel,
  HOW_TO_CHOOSE_A_MODEL,
  type ModelOptions,
  showToolCall,
  withModelOptions,
} from "../model-options";
import { clearStatusLine, notice, print, printLines, safeText } from "../output";
import { withEngine } from "../with-engine";

export function addAskCommand(program: Command): void {
  withModelOptions(program.command("ask"))
    .description("have a model answer a question about the code, from the graph")
    .argument("<question...>", "the question")
    .action(async (words: string[], options: ModelOptions, command: Command) => {
      const model = await chosenModel(options, "question");
      if (!model) throw new CallweaveError("ENVIRONMENT", `A question needs a model. ${HOW_TO_CHOOSE_A_MODEL}`);
      const [{ ask }, { workbenchOf }] = await Promise.all([
        import("../../assistant/ask"),
        import("../../assistant/workbench"),
      ]);
      await withEngine(command, async ({ project }) => {
        const citations = await ask(words.join(" "), {
          ...{ model, workbench: workbenchOf(project), rounds: options.rounds, onTool: showToolCall, onWait: notice },
          onPiece({ text, citation }) {
            clearStatusLine();
            process.stdout.write(safeText(citation?.exists === false ? `${text} (no such line)` : text));
          },
        });
        print();
        // Terminals make a whole path with its line a link.
        const places = new Set(
          citations.filter(({ exists }) => exists).map(({ file, line }) => `  ${join(project.root, file)}:${line}`),
        );
        if (places.size > 0) printLines(["", "Cited:", ...places]);
      });
    });
}
