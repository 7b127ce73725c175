import { CallweaveError } from "../model/errors";
import type { GraphSymbol } from "../model/graph";
import type { EmptyState } from "../model/views";
import type { Project } from "../graph/project";
import { familyOfFile } from "../runners/project-files";
import { isTraceable } from "../runners/registry";

export function symbolOf({ graph }: Project, id = ""): GraphSymbol {
  const symbol = graph.symbol(id);
  if (symbol) return symbol;
  throw new CallweaveError("SYMBOL_NOT_FOUND", `${id} is no longer in the code. Open a view from its new name.`);
}

/** What to say when no calls were found at a symbol. */
export function noCalls(project: Project, symbol: GraphSymbol, message: string): EmptyState {
  if (!isTraceable(symbol.file)) {
    return { message, hint: "Calls through a library, or by a computed name, do not show in the source." };
  }
  const hint = project.runtime.hasTraced(familyOfFile(symbol.file)!)
    ? "Check the filters above, or trace the tests again if they have changed."
    : "Some calls show only at run time. Trace the tests to find them.";
  return { message, hint, action: { id: "traceTests", label: "Trace Tests" } };
}
