import { type Command, Option } from "commander";
import type { RelatedFile } from "../../graph/related-files";
import { FINDABLE_KINDS, type Provenance } from "../../model/graph";
import { PLACE_KINDS } from "../../model/usages";
import { ENTRY_KINDS, type EntryPoint } from "../../model/wiring";
import { counted } from "../../model/wording";
import type { ShownStep } from "../../tools/graph/flow";
import { notesOnStep } from "../../tools/text/step-notes";
import type { ShownImpact } from "../../tools/graph/impact";
import type { ShownUnsure, ShownUsage } from "../../tools/graph/usages";
import type { SymbolSummary } from "../../tools/present";
import type { ShownCall, ShownKnowledge } from "../../tools/present-calls";
import { printAnswer, withJsonOption, withListOptions } from "../answer";
import { evidenceOption, kindOption, provenanceOption, wholeNumber } from "../options";
import { columns, styled } from "../output";

const SYMBOL_HELP = "an id (path::Class.method), a unique name, or path:line";

interface WalkOptions {
  depth?: number;
  provenance?: Provenance;
  evidence?: string[];
}

export function addQuestionCommands(program: Command): void {
  withListOptions(
    program.command("find").description("find symbols by name").argument("<query>", "a name or part of one"),
  )
    .addOption(kindOption(FINDABLE_KINDS))
    .option("--exact", "only the whole name")
    .action((query: string, { kind, exact }: { kind?: string; exact?: boolean }, command: Command) =>
      printAnswer<SymbolSummary[]>(command, "find_symbol", { query, kind, exact }, (symbols) =>
        symbols.length === 0
          ? [`No symbol matches "${query}".`]
          : columns(
              symbols.map((each) => [
                each.kind,
                styled("bold", each.id),
                styled("dim", placeOf(each)),
                each.full_name ?? "",
              ]),
            ),
      ),
    );

  for (const [direction, description] of [
    ["callers", "show who calls a symbol"],
    ["callees", "show what a symbol calls"],
  ] as const) {
    withListOptions(program.command(direction).description(description).argument("<symbol>", SYMBOL_HELP))
      .option("--depth <n>", "follow this many calls (default: 1)", wholeNumber)
      .addOption(provenanceOption())
      .addOption(evidenceOption())
      .action((symbol: string, { depth, provenance, evidence }: WalkOptions, command: Command) =>
        printAnswer<ShownCall[]>(
          command,
          `find_${direction}`,
          { symbol, depth, provenance, evidence },
          (calls, meta) => [
            `${styled("bold", `${meta.symbol}`)}: ${counted(meta.total!, direction.slice(0, -1))}`,
            ...columns(
              calls.map((call) => callRow(call, direction, meta.symbol)),
              "  ",
            ),
          ],
        ),
      );
  }

  withListOptions(program.command("usages").description("show every place that means a symbol, a field or a key"))
    .argument("<symbol>", SYMBOL_HELP)
    .addOption(new Option("--kind <kind>", "only usages of this kind").choices(PLACE_KINDS))
    .option("--unsure", "list instead all the places that could not be judged")
    .action((symbol: string, { kind, unsure }: { kind?: string; unsure?: true }, command: Command) =>
      printAnswer<(ShownUsage | ShownUnsure)[]>(command, "usages", { symbol, kind, unsure }, (places, meta) => [
        `${styled("bold", `${meta.symbol}`)}: ${counted(meta.total!, unsure ? "unsure place" : "usage")}`,
        ...columns(
          places.map((each) => [
            placeOf(each),
            "why" in each ? each.why : each.evidence === "exact" ? each.kind : `${each.kind}, ${each.evidence}`,
            styled("dim", each.text),
          ]),
          "  ",
        ),
      ]),
    );

  withListOptions(program.command("routes").description("list routes and the other entry points"))
    .argument("[query]", "words in the path, name or handler")
    .addOption(new Option("--kind <kind>", "only entry points of this kind").choices(ENTRY_KINDS))
    .action((query: string | undefined, { kind }: { kind?: string }, command: Command) =>
      printAnswer<EntryPoint[]>(command, "entry_points", { query, kind }, (entries) =>
        entries.length === 0
          ? ["No entry point was found."]
          : columns(
              entries.map(({ kind, method, path, name, id, handler, file, line }) => [
                kind === "route" ? method! : kind,
                styled("bold", path ?? name ?? ""),
                path !== undefined && handler === id ? "(in place)" : handler,
                styled("dim", `${file}:${line}`),
              ]),
            ),
      ),
    );

  withJsonOption(
    program.command("flow").description("show what runs for a route or a symbol, in the order of the source"),
  )
    .argument("<entry...>", 'a route ("POST /orders/"), a URL or a symbol')
    .option("--depth <n>", "follow this many calls (default: 8)", wholeNumber)
    .option("--limit <n>", "show at most this many steps (default: 120)", wholeNumber)
    .addOption(provenanceOption())
    .action((words: string[], { depth, provenance }: WalkOptions, command: Command) =>
      printAnswer<ShownStep>(command, "flow", { entry: words.join(" "), depth, provenance }, (root) =>
        columns(flowRows(root, "")),
      ),
    );

  withListOptions(program.command("path").description("show how one symbol reaches another in the fewest calls"))
    .argument("<source>", SYMBOL_HELP)
    .argument("<target>", SYMBOL_HELP)
    .option("--max-depth <n>", "give up after this many calls", wholeNumber)
    .addOption(provenanceOption())
    .action((source: string, target: string, options: WalkOptions & { maxDepth?: number }, command: Command) => {
      const args = { source, target, max_depth: options.maxDepth, provenance: options.provenance };
      return printAnswer<ShownCall[]>(command, "path_between", args, (calls, meta) => {
        if (calls.length === 0) return [`No chain of calls leads from ${meta.source} to ${meta.target}.`];
        const hops = calls.map((call) => [`→ ${call.to.id}`, sitesOf(call), describeKnowledge(call)]);
        return [styled("bold", calls[0]!.from.id), ...columns(hops, "  ")];
      });
    });

  withListOptions(program.command("impact").description("show all that depends on a symbol, class or file"))
    .argument("<symbol>", SYMBOL_HELP)
    .option("--depth <n>", "follow this many links (default: all)", wholeNumber)
    .addOption(provenanceOption())
    .action((symbol: string, { depth, provenance }: WalkOptions, command: Command) =>
      printAnswer(command, "impact_of_symbol", { symbol, depth, provenance }, impactLines),
    );

  withListOptions(program.command("related").description("show the files tied to a file by imports, calls and commits"))
    .argument("<file>", "a path from the project's root")
    .option("--depth <n>", "follow this many ties (default: 1)", wholeNumber)
    .action((file: string, { depth }: WalkOptions, command: Command) =>
      printAnswer<RelatedFile[]>(command, "related_files", { file, depth }, (files, meta) =>
        files.length === 0 ? [`No file is tied to ${meta.file}.`] : columns(files.map(relatedRow)),
      ),
    );
}

function placeOf({ file, line }: { file: string; line: number }): string {
  return line === 0 ? file : `${file}:${line}`;
}

function sitesOf({ from, sites }: ShownCall): string {
  return styled("dim", sites.length === 0 ? from.file : `${from.file}:${sites.join(",")}`);
}

function describeKnowledge({ provenance, evidence, channel, count, stale, indirect }: ShownKnowledge): string {
  const notes = [
    channel ?? (evidence !== "exact" && evidence),
    count && counted(count, "call"),
    indirect && "indirect",
    stale && "stale",
  ];
  const label = provenance === "both" ? "static + runtime" : provenance;
  return [provenance === "static" ? label : styled("green", label), ...notes.filter(Boolean)].join(", ");
}

function callRow(call: ShownCall, direction: "callers" | "callees", subject: unknown): string[] {
  const [far, near, arrow] = direction === "callers" ? [call.from, call.to, "→"] : [call.to, call.from, "←"];
  const link = near.id === subject ? "" : styled("dim", `${arrow} ${near.id} (depth ${call.depth})`);
  return [far.id, sitesOf(call), describeKnowledge(call), link];
}

function flowRows(step: ShownStep, indent: string): string[][] {
  const { id, provenance, calls = [] } = step;
  const notes = [provenance && describeKnowledge({ ...step, provenance }), ...notesOnStep(step)];
  const name = indent + styled("bold", id.split("::").at(-1)!);
  const row = [name, styled("dim", placeOf(step)), notes.filter(Boolean).join(", ")];
  return [row, ...calls.flatMap((next) => flowRows(next, `${indent}  `))];
}

function impactLines({ symbol, totals, entry_points: entries = [], groups }: ShownImpact): string[] {
  const counts = `${totals.direct} direct, ${counted(totals.tests, "test")}, in ${counted(totals.files, "file")}`;
  const nameOf = (id: string): string => id.split("::").at(-1)!;
  return [
    `${styled("bold", symbol.id)}: ${counted(totals.dependents, "dependent")} (${counts})`,
    ...(entries.length > 0 ? ["", styled("bold", `Reaches ${counted(totals.entry_points!, "entry point")}`)] : []),
    ...columns(
      entries.map((entry) => [entry.kind, entry.title, styled("dim", placeOf(entry))]),
      "  ",
    ),
    ...groups.flatMap(({ container, dependents }) => [
      "",
      styled("bold", container),
      ...columns(
        dependents.map((each) => [
          each.kind === "module" ? "(module level)" : nameOf(each.id),
          `depth ${each.depth}`,
          `${each.via} ${nameOf(each.on)}`,
          styled("dim", `line ${each.site ?? each.line}`),
          describeKnowledge(each),
        ]),
        "  ",
      ),
    ]),
  ];
}

function relatedRow({ file, depth, through, relations }: RelatedFile): string[] {
  const ties = Object.entries(relations).map(([relation, count]) => `${relation.replace("_", " ")} ${count}`);
  return [file, ties.join(", "), depth > 1 ? styled("dim", `through ${through}`) : ""];
}
