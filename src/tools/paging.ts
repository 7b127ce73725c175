import { z } from "zod";
import type { ToolResult } from "./tool";

export interface Paging {
  limit: number;
  offset: number;
}

/** To spread into the input of every tool that lists. */
export function pagingArguments(limit = 50): { limit: z.ZodDefault<z.ZodInt>; offset: z.ZodDefault<z.ZodInt> } {
  return { limit: z.int().min(1).default(limit), offset: z.int().min(0).default(0) };
}

/** One page of the items as a tool's result. Only the items on it are passed to `present`. */
export function pageOf<Item, Shown = Item>(
  items: readonly Item[],
  { limit, offset }: Paging,
  present: (item: Item) => Shown = (item) => item as unknown as Shown,
): ToolResult<Shown[]> {
  const data = items.slice(offset, offset + limit).map((item) => present(item));
  return { data, count: data.length, total: items.length, truncated: offset + limit < items.length };
}
