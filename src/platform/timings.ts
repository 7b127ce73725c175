/** Where a process's time goes, for `--timings`. Phases do not nest, and one that runs again adds up. */

export interface Timing {
  wallMs: number;
  /** Of all threads. */
  cpuMs: number;
}

const phases = new Map<string, Timing>();

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Returns what ends the phase. */
function begin(phase: string): () => void {
  const [wall, cpu] = [performance.now(), cpuMs()];
  return () => {
    const before = phases.get(phase) ?? { wallMs: 0, cpuMs: 0 };
    phases.set(phase, { wallMs: before.wallMs + performance.now() - wall, cpuMs: before.cpuMs + cpuMs() - cpu });
  };
}

export function timed<Result>(phase: string, work: () => Result): Result {
  const end = begin(phase);
  try {
    return work();
  } finally {
    end();
  }
}

export function timedAsync<Result>(phase: string, work: () => Promise<Result>): Promise<Result> {
  const end = begin(phase);
  return work().finally(end);
}

/** Each phase so far, then what is in none of them, then the whole process. */
export function timings(): [phase: string, timing: Timing][] {
  const total = { wallMs: performance.now(), cpuMs: cpuMs() };
  const rest = (part: keyof Timing): number =>
    [...phases.values()].reduce((left, each) => left - each[part], total[part]);
  return [...phases, ["start and answer", { wallMs: rest("wallMs"), cpuMs: rest("cpuMs") }], ["total", total]];
}
