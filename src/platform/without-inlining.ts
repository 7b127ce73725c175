import { setFlagsFromString } from "node:v8";

let users = 0;

/**
 * Extractors and the resolver are many small functions that call each other. With inlining, V8's optimiser spends
 * more time on them than it wins back in one index, on the cores that the parsers need.
 */
export async function withoutInlining<Result>(work: () => Promise<Result>): Promise<Result> {
  if (users++ === 0) setFlagsFromString("--no-turbo-inlining");
  try {
    return await work();
  } finally {
    if (--users === 0) setFlagsFromString("--turbo-inlining");
  }
}
