/** Changes that never pause still get a run after this many delays. */
const MAX_WAIT_IN_DELAYS = 10;
const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 30_000;

/** Runs a task once pokes have paused, one run at a time. A failed run is tried again, later each time. */
export class Debouncer {
  private timer: NodeJS.Timeout | undefined;
  private firstPokeAt: number | undefined;
  private running: Promise<void> | undefined;
  private backoffMs = 0;
  private stopped = false;

  constructor(
    private readonly delayMs: number,
    private readonly task: () => Promise<void>,
    private readonly onError?: (error: unknown) => void,
  ) {}

  poke(): void {
    this.firstPokeAt ??= performance.now();
    if (this.running || this.backoffMs > 0) return;
    const latest = this.firstPokeAt + this.delayMs * MAX_WAIT_IN_DELAYS - performance.now();
    this.runIn(Math.max(0, Math.min(this.delayMs, latest)));
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private runIn(delayMs: number): void {
    clearTimeout(this.timer);
    if (!this.stopped) this.timer = setTimeout(() => void (this.running = this.run()), delayMs);
  }

  private async run(): Promise<void> {
    this.firstPokeAt = undefined;
    try {
      await this.task();
      this.backoffMs = 0;
    } catch (error) {
      this.backoffMs = Math.min(this.backoffMs * 2 || FIRST_BACKOFF_MS, MAX_BACKOFF_MS);
      if (!this.stopped) this.onError?.(error);
    }
    this.running = undefined;
    if (this.backoffMs > 0) this.runIn(this.backoffMs);
    else if (this.firstPokeAt !== undefined) this.poke();
  }
}
