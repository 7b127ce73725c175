import { counted } from "../../model/wording";
import type { ShownStep } from "../graph/flow";

/** What a line of text says of a step, beside how it is known. */
export function notesOnStep({ repeated, more, hooks, queries }: ShownStep): string[] {
  return [
    queries && `queries ${[...new Set(queries.map(({ query }) => query))].join(" ")}`,
    hooks && `${counted(hooks.length, "hook")} may run`,
    repeated && "shown elsewhere",
    more && `${more} more`,
  ].filter((note) => typeof note === "string");
}
