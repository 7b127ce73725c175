/** The function that a compiled program starts with. */
import type { Framework } from "../framework";

export const programs: Framework[] = ["go", "rust", "c"].map((family) => ({
  name: family,
  family,
  file(module, wire) {
    const main = module.member("main");
    if (main.kind === "function") wire.entry("main", main);
  },
}));
