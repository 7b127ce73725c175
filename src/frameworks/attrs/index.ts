/** A field of attrs holds what its factory makes. The generated constructor is in `languages/python`, with dataclasses'. */
import type { Framework } from "../framework";

export const attrs: Framework = {
  name: "attrs",
  title: "attrs",
  family: "python",
  packages: ["attr", "attrs"],
  summary: {
    results: {
      "attr{,s}.{ib,attrib,field}": (call) => [{ resultOf: call.arg("factory") }, call.arg("default", 0)],
      "attr{,s}.Factory": (call) => ({ resultOf: call.arg(0, "factory") }),
    },
  },
};
