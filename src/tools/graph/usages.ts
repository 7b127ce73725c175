import { z } from "zod";
import { lookUpSymbol } from "../../graph/lookup";
import { inScope } from "../../graph/scope";
import { unsureAbout } from "../../graph/unsure/unsure";
import { type UsagePlace, usagesOf } from "../../graph/usages";
import { getOrCreate } from "../../model/collections";
import { PLACE_KINDS } from "../../model/usages";
import { shortened } from "../../model/wording";
import { scopeArguments, symbolArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { withUnsure } from "../present-unsure";
import { defineTool } from "../tool";

const MAX_TEXT_LENGTH = 160;

export interface ShownUsage extends UsagePlace {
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
    ...scopeArguments,
    ...pagingArguments(100),
  }),
  async run(args, { project }) {
    const symbol = lookUpSymbol(project, args.symbol);
    const all = (await usagesOf(project, symbol)).filter(({ kind }) => kind === (args.kind ?? kind));
    const sources = new Map<string, string[]>();
    const show = (place: UsagePlace): ShownUsage => {
      const lines = getOrCreate(sources, place.file, (file) => project.readSource(file).split("\n"));
      return { ...place, text: shortened(lines[place.line - 1]?.trim() ?? "", MAX_TEXT_LENGTH) };
    };
    const places = inScope(project, args, all, ({ file }) => file);
    return withUnsure({ ...pageOf(places, args, show), meta: { symbol: symbol.id } }, unsureAbout(project, symbol));
  },
});
