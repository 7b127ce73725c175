import { followHistory } from "../../analysis/history/project-history";
import type { QueryContext } from "./protocol";

let stop: (() => Promise<void>) | undefined;

/** Reads git's history in the background from now on. */
export function keepHistory({ project }: QueryContext): void {
  stop ??= followHistory(project);
}

export async function stopHistory(): Promise<void> {
  await stop?.();
}
