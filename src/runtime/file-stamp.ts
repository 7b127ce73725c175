import { statSync } from "node:fs";
import { join } from "node:path";

/** The same text that a tracer reports for a file that it loads. Empty for what is missing. */
export function stampOf(root: string, path: string): string {
  try {
    const { mtimeNs, size } = statSync(join(root, path), { bigint: true });
    return `${mtimeNs}:${size}`;
  } catch {
    return "";
  }
}
