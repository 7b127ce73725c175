import { type Command, Option } from "commander";
import type { EmbedOptions } from "../../search/embeddings/embed-project";
import { CallweaveError } from "../../model/errors";
import { counted, formatNumber } from "../../model/wording";
import type { ShownMatch } from "../../tools/discovery/search-code";
import type { ShownMeaning } from "../../tools/discovery/semantic";
import { printAnswer, withListOptions } from "../answer";
import { kindOption } from "../options";
import { columns, notice, print, styled } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";

interface SearchOptions {
  mode?: string;
  semantic?: boolean;
  kind?: string;
  endpoint?: string;
}

const ENDPOINT_HELP = "an OpenAI-compatible embeddings URL (or set CALLWEAVE_EMBED_ENDPOINT)";

export function addSearchCommands(program: Command): void {
  withListOptions(
    program
      .command("search")
      .description("search names, docs and source by text, or by meaning")
      .argument("<query...>", "words, a name or any text; put -- before one that starts with a dash")
      .addOption(
        new Option("--mode <mode>", "narrow a text search")
          .choices(["all", "names", "bodies", "lines"])
          .conflicts(["semantic", "kind", "endpoint"]),
      )
      .option("--semantic", "search by meaning; see `callweave embed`")
      .addOption(kindOption().implies({ semantic: true }))
      .addOption(new Option("--endpoint <url>", ENDPOINT_HELP).implies({ semantic: true })),
  ).action((words: string[], { mode, semantic, kind, endpoint }: SearchOptions, command: Command) => {
    const query = words.join(" ");
    if (endpoint) process.env.CALLWEAVE_EMBED_ENDPOINT = endpoint;
    return semantic
      ? printAnswer(command, "semantic_search", { query, kind }, renderMeanings)
      : printAnswer(command, "search_code", { query, mode }, renderMatches);
  });

  program
    .command("embed")
    .description("embed new and changed code, for search by meaning; the first run downloads the model")
    .option("--model <id>", "a Hugging Face id, a folder, or the endpoint's model (default: all-MiniLM-L6-v2)")
    .option("--endpoint <url>", ENDPOINT_HELP)
    .option("--rebuild", "replace all stored embeddings, as another model needs")
    .action(embed);
}

function renderMatches(matches: ShownMatch[]): string[] {
  if (matches.length === 0) notice("Nothing matches.");
  const [symbols, lines] = ["symbol", "line"].map((kind) => matches.filter(({ match }) => match === kind));
  return [
    ...columns(
      symbols!.map(({ file, line, id, excerpt }) => [
        `${file}:${line}`,
        styled("bold", id.slice(file.length + 2)),
        styled("dim", excerpt),
      ]),
    ),
    ...(symbols!.length > 0 && lines!.length > 0 ? [""] : []),
    ...columns(lines!.map(({ file, line, excerpt }) => [`${file}:${line}`, excerpt])),
  ];
}

function renderMeanings(matches: ShownMeaning[]): string[] {
  if (matches.length === 0) notice("Nothing matches.");
  return columns(
    matches.map(({ score, file, line, id, doc = "" }) => [
      score.toFixed(2),
      `${file}:${line}`,
      styled("bold", id.slice(file.length + 2)),
      styled("dim", doc),
    ]),
  );
}

function embed(options: Pick<EmbedOptions, "model" | "endpoint" | "rebuild">, command: Command): Promise<void> {
  return withEngine(command, async ({ project }) => {
    const { embedProject } = await import("../../search/embeddings/embed-project");
    const interruption = new AbortController();
    const interrupt = (): void => interruption.abort();
    process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
    try {
      const { model, symbols, embedded } = await embedProject(project, {
        ...options,
        signal: interruption.signal,
        onProgress: showProgress,
      });
      print(`Embedded ${counted(embedded, "symbol")} with ${model}; ${formatNumber(symbols - embedded)} unchanged.`);
    } catch (error) {
      if (!interruption.signal.aborted) throw error;
      throw new CallweaveError("CANCELLED", "Interrupted. What was embedded is kept: run `callweave embed` to go on.");
    } finally {
      process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    }
  });
}
