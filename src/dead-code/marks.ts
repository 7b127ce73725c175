import { annotationsOn } from "../graph/unsure/entry-marks";
import { packagingOf } from "../languages/packaging";
import type { GraphSymbol } from "../model/graph";
import type { Survey } from "./survey";

/** The decorator through which something may learn of the definition. */
export function markOf(survey: Survey, symbol: GraphSymbol): string | undefined {
  const { wrappers } = packagingOf(symbol.file) ?? {};
  if (symbol.kind === "variable" || symbol.kind === "module") return undefined;
  return annotationsOn(symbol, survey.linesOf(symbol.file)).find(({ name }) => !wrappers?.test(name))?.name;
}
