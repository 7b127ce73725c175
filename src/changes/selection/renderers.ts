import { isTemplate } from "../../languages/registry";
import { fileOfSymbol } from "../../model/symbol-ids";
import type { GraphReader } from "../../store/graph-reader";
import type { Effects } from "./effects";

/** Marks the code that renders a template, or one that takes it in. No trace can have seen a new one opened. */
export function addRenderers(graphs: readonly GraphReader[], template: string, reason: string, effects: Effects): void {
  const reached = new Set([template]);
  for (const id of reached) {
    if (!isTemplate(fileOfSymbol(id))) effects.add("code", id, reason);
    else for (const { from } of graphs.flatMap((graph) => graph.edgesTo(id))) reached.add(from);
  }
}
