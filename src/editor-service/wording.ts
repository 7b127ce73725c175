import { posix } from "node:path";
import type { CallKnowledge } from "../graph/call-edges";
import type { GraphSymbol } from "../model/graph";
import { formatNumber } from "../model/wording";

export function labelOf({ qualifiedName, file }: GraphSymbol): string {
  return qualifiedName || posix.basename(file);
}

/** How a call is known, in a few words. Empty for the usual case: one that the source alone shows, and for certain. */
export function describeKnowledge(known: CallKnowledge): string {
  const times = `×${formatNumber(known.count)}${known.stale ? " (stale)" : ""}`;
  if (known.runtime) return known.static ? joined(known.channel, times) : `runtime only ${times}`;
  return known.channel ?? (known.evidence === "exact" ? "" : "possible");
}

export function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** The analyses word their advice for the command line. */
export function forEditor(message: string): string {
  return message
    .replace(/[`"]callweave trace[`"]/g, '"Callweave: Trace Tests"')
    .replace(/`callweave embed( --rebuild)?`/g, '"Callweave: Build Embeddings"')
    .replace("Raise window_days", "Raise the setting callweave.hotspots.windowDays");
}
