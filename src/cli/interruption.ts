import { hasTerminal } from "../runtime/launch/run-process";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Interruption {
  /** Fires when the runner has to be told. A terminal tells it of Ctrl-C by itself. */
  signal: AbortSignal;
  wasInterrupted: () => boolean;
}

/** This process outlives an interruption of the work, to store the tests that finished. */
export async function untilInterrupted<Result>(work: (interruption: Interruption) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  let wasInterrupted = false;
  const interrupt = (signal: NodeJS.Signals): void => {
    wasInterrupted = true;
    if (signal !== "SIGINT" || !hasTerminal()) controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work({ signal: controller.signal, wasInterrupted: () => wasInterrupted });
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
