import { counted } from "../model/wording";
import type { TestCount } from "./tested";

/** In a few words, which claim no more than the trace shows. */
export function describeTestCount({ count, unknown }: TestCount): string {
  if (unknown === "new") return "not traced yet";
  if (!unknown) return counted(count, "test");
  return `${count > 0 ? `at least ${counted(count, "test")}` : "tests unknown"} (partial trace)`;
}
