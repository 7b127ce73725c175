import type { Change } from "./commits/lineage";

export const DEFAULT_WINDOW_DAYS = 90;

/** The time at which a window that ends now begins. */
export function startOfWindow(days: number): number {
  return Date.now() - days * 86_400_000;
}

export function changesSince(changes: readonly Change[], since: number): Change[] {
  return changes.filter(({ commit }) => commit.committedAt >= since);
}
