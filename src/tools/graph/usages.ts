import { z } from "zod";
import { lookUpSymbol } from "../../graph/lookup";
import { inScope } from "../../graph/scope";
import { everyUnsurePlace } from "../../graph/unsure/unsure";
import { type UsagePlace, usagesOf } from "../../graph/usages";
import { getOrCreate } from "../../model/collections";
import { MOST_UNSURE_PLACES, type UnsurePlace } from "../../model/unsure";
import { PLACE_KINDS } from "../../model/usages";
import { shortened } from "../../model/wording";
import { scopeArguments, symbolArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { withUnsure } from "../present-unsure";
import { defineTool, type ToolResult } from "../tool";

const MAX_TEXT_LENGTH = 160;

export interface ShownUsage extends UsagePlace {
  text: string;
}

export interface ShownUnsure extends UnsurePlace {
  text: string;
}

export const usages = defineTool({
  name: "usages",
  description:
    "Every place that means a symbol, field, prop, enum member or key: calls, reads, writes, keywords, strings and " +
    "templates. Use instead of grep before renaming or removing one.",
  input: z.object({
    symbol: symbolArgument,
    kind: z.enum(PLACE_KINDS).optional(),
    unsure: z.boolean().optional().describe("List instead all the places that could not be judged"),
    ...scopeArguments,
    ...pagingArguments(100),
  }),
  async run(args, { project }): Promise<ToolResult<(ShownUsage | ShownUnsure)[]>> {
    const symbol = lookUpSymbol(project, args.symbol);
    const sources = new Map<string, string[]>();
    const textAt = ({ file, line }: { file: string; line: number }): string => {
      const read = (): string =>
        project.graph.file(file) ? project.readSource(file) : (project.unread.text(file) ?? "");
      return shortened(getOrCreate(sources, file, () => read().split("\n"))[line - 1]?.trim() ?? "", MAX_TEXT_LENGTH);
    };
    const meta = { symbol: symbol.id };
    const unsure = inScope(project, args, everyUnsurePlace(project, symbol), ({ file }) => file);
    if (args.unsure)
      return {
        ...pageOf(unsure, args, (place) => ({ ...place, text: textAt(place) })),
        meta: { ...meta, lists_unsure: true },
      };
    const all = (await usagesOf(project, symbol)).filter(({ kind }) => kind === (args.kind ?? kind));
    const places = inScope(project, args, all, ({ file }) => file);
    const page = pageOf(places, args, (place): ShownUsage => ({ ...place, text: textAt(place) }));
    const warnings = unsure.length > MOST_UNSURE_PLACES ? ["To list all the unsure places, pass unsure."] : [];
    return withUnsure(
      { ...page, meta, warnings },
      { places: unsure.slice(0, MOST_UNSURE_PLACES), total: unsure.length },
    );
  },
});
