import { z } from "zod";
import { partsMatcher } from "../../config/patterns";
import { chainTo, DEAD_KINDS, findDeadCode } from "../../dead-code/dead-code";
import { deadFields } from "../../dead-code/fields";
import { livenessOf } from "../../dead-code/liveness";
import { graphPath, lookUpSymbol } from "../../graph/lookup";
import { symbolArgument, textArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { symbolReference, type SymbolReference } from "../present";
import { defineTool, type ToolResult } from "../tool";

export const deadCode = defineTool({
  name: "dead_code",
  description:
    "Functions, classes, files and templates that no entry point reaches, and unused or undeclared dependencies. " +
    "Anything unsure counts as alive.",
  input: z.object({
    kind: z.enum(DEAD_KINDS).optional(),
    path: textArgument.describe("A glob").optional(),
    only_tested: z.boolean().default(false).describe("List what only tests use instead"),
    ...pagingArguments(100),
  }),
  async run({ kind, path = "**", only_tested: onlyTested, ...paging }, { project }) {
    const { items, warnings } = await findDeadCode(project, onlyTested);
    const isInPath = partsMatcher([graphPath(project, path).replace(/^\.$/, "**")]);
    return {
      ...pageOf(
        items.filter((item) => (kind === undefined || item.kind === kind) && isInPath(item.file)),
        paging,
      ),
      warnings,
    };
  },
});

export interface ShownLife {
  symbol: SymbolReference;
  status: "live" | "only_tested" | "dead";
  /** From a root to the symbol. The first step's `why` says what makes it a root, and each other's what the one before does to it. */
  chain: (SymbolReference & { why: string; site?: number })[];
}

export const whyLive = defineTool({
  name: "why_live",
  description: "The shortest chain from an entry point or another root that keeps a symbol from being dead code.",
  input: z.object({ symbol: symbolArgument }),
  async run(args, { project }): Promise<ToolResult<ShownLife>> {
    const symbol = lookUpSymbol(project, args.symbol);
    const liveness = await livenessOf(project);
    const { survey, lives } = liveness;
    // A field that may be used lives by what holds it.
    const isHeld = symbol.kind === "field" && !deadFields(liveness).some(({ id }) => id === symbol.id);
    const subject = isHeld ? symbol.parent! : symbol.id;
    const life = lives.get(subject);
    const chain = chainTo(lives, subject).map(({ id, how, line }) => ({
      ...symbolReference(survey.symbols.get(id)!),
      why: how,
      site: line,
    }));
    if (isHeld && life) chain.push({ ...symbolReference(symbol), why: "has the field", site: symbol.line });
    return {
      data: {
        symbol: symbolReference(symbol),
        status: !life ? "dead" : life.onlyTested ? "only_tested" : "live",
        chain,
      },
    };
  },
});
