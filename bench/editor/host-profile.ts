// Says whose code ran in the extension host during a span of time.
import type { Profiler } from "node:inspector";

export const CALLWEAVE = "Callweave";

/** In microseconds. */
export interface Span {
  from: number;
  to: number;
}

function ownerOf({ url, functionName }: Profiler.ProfileNode["callFrame"]): string | undefined {
  // The engine's answers are unpacked before any code of Callweave sees them. Those of other child processes count too.
  const isOurs = functionName === "loadingCallweave" || url === "node:internal/child_process/serialization";
  if (isOurs || /[\\/]callweave\.callweave-/.test(url)) return CALLWEAVE;
  if (url.endsWith("probe.js")) return functionName === "holdingOnPurpose" ? "the probe" : undefined;
  return /[\\/]extensions[\\/]([^\\/]+)/.exec(url)?.[1];
}

const NOBODY = new Map([
  ["(idle)", "waiting for a core"],
  ["(program)", "V8 or waiting for a core"],
  ["(garbage collector)", "the collector"],
]);

export class HostProfile {
  private readonly samples: (Span & { owner: string })[] = [];

  /** A sample is Callweave's if any frame of its stack is, so what the editor does inside a call of ours counts. */
  constructor({ nodes, samples = [], timeDeltas = [], startTime }: Profiler.Profile) {
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const owners = new Map<number, string>();
    const pending: [number, string | undefined][] = [[nodes[0]!.id, undefined]];
    for (const [id, outer] of pending) {
      const { callFrame, children = [] } = byId.get(id)!;
      const owner = outer === CALLWEAVE ? outer : (ownerOf(callFrame) ?? outer);
      owners.set(id, owner ?? NOBODY.get(callFrame.functionName) ?? "the editor");
      for (const child of children) pending.push([child, owner]);
    }
    let time = startTime;
    samples.forEach((id, index) =>
      this.samples.push({ from: time, to: (time += timeDeltas[index]!), owner: owners.get(id)! }),
    );
  }

  /** Milliseconds by the clock, and not of the processor, by owner. */
  sharesOf({ from, to }: Span): Map<string, number> {
    const shares = new Map<string, number>();
    for (const sample of this.samples) {
      if (sample.to <= from) continue;
      if (sample.from >= to) break;
      const overlap = Math.min(to, sample.to) - Math.max(from, sample.from);
      if (overlap > 0) shares.set(sample.owner, (shares.get(sample.owner) ?? 0) + overlap / 1000);
    }
    return shares;
  }
}
