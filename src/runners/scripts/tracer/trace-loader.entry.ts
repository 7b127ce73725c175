/** The `load` hook for Node before 22.15, which runs such hooks in a thread of their own. */
import { type Loaded, probeLoaded } from "./es-modules";

/** It may be in the chain several times, and only the outermost is to act. */
const loading = new Set<string>();

export async function load(
  url: string,
  context: object,
  next: (url: string, context: object) => Promise<Loaded>,
): Promise<Loaded> {
  if (loading.has(url)) return next(url, context);
  loading.add(url);
  try {
    return probeLoaded(url, await next(url, context));
  } finally {
    loading.delete(url);
  }
}
