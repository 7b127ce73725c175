import { z } from "zod";
import { SEARCH_MODES, searchCode } from "../../search/search-code";
import { counted } from "../../model/wording";
import { scopeFilter } from "../../graph/scope";
import { scopeArguments } from "../arguments";
import { pagingArguments } from "../paging";
import { symbolReference, type SymbolReference } from "../present";
import { defineTool } from "../tool";
import { queryArgument } from "./query-argument";

/** `line` is that of the excerpt. For a line, `id` and `kind` are those of the innermost symbol there. */
export interface ShownMatch extends SymbolReference {
  match: "symbol" | "line";
  excerpt: string;
}

export const searchCodeTool = defineTool({
  name: "search_code",
  description:
    "Ranked full text over all tracked text: symbols first, then lines that hold the text. Knows camelCase and " +
    "snake_case; punctuation is plain text. Use for a name, message or snippet; get_source widens a result.",
  input: z.object({
    query: queryArgument,
    mode: z.enum(SEARCH_MODES).default("all"),
    ...scopeArguments,
    ...pagingArguments(30),
  }),
  async run({ query, ...options }, { project, signal, onProgress }) {
    const { matches, total, symbolsLeftOut, tooLarge } = await searchCode(project, query, {
      ...options,
      includes: scopeFilter(project, options),
      signal,
      onProgress,
    });
    const data = matches.map(({ match, symbol, line, excerpt }): ShownMatch => ({
      match,
      ...symbolReference(symbol),
      line,
      excerpt,
    }));
    const leftOut = `Left out to make room for the lines: ${counted(symbolsLeftOut, "weaker symbol")}. The modes "names" and "bodies" list all.`;
    const unsearched = `${counted(tooLarge.length, "file is", "files are")} too large to be searched, such as ${tooLarge[0]}. See limits.max_file_bytes.`;
    return {
      data,
      total,
      truncated: options.offset + data.length < total,
      warnings: [...(symbolsLeftOut > 0 ? [leftOut] : []), ...(total === 0 && tooLarge.length > 0 ? [unsearched] : [])],
    };
  },
});
