/**
 * The editor's runs are recorded in its own storage, under the id of the process that started them. A reload ends that
 * process without warning, and the next one finds there what had finished.
 */
import { randomBytes } from "node:crypto";
import { mkdir, readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunHandle } from "../../runtime/launch/run-folder";
import { signalRunner } from "../../runtime/launch/signal-runner";

/** The window before a reload may take this long to go. A process that stays is another window's. */
const CLOSING_MS = 30_000;
const POLL_MS = 500;
/** A runner that has lost its editor is interrupted, and killed after three seconds. */
const RUNNER_END_MS = 3500;

export async function newRunIn(home: string): Promise<RunHandle> {
  await mkdir(home, { recursive: true });
  return { folder: join(home, `${process.pid}-${randomBytes(4).toString("hex")}`) };
}

/** Takes over the runs whose window is gone. Of two windows that try, one gets each. */
export async function claimRunsIn(home: string): Promise<RunHandle[]> {
  const names = (await readdir(home).catch(() => [])).filter((name) => /^[1-9]\d*-/.test(name));
  const claims = names.map(async (name): Promise<RunHandle[]> => {
    const owner = { pid: parseInt(name), leadsGroup: false };
    for (let waited = 0; signalRunner(owner, 0); waited += POLL_MS) {
      if (waited >= CLOSING_MS) return [];
      await sleep(POLL_MS);
    }
    await sleep(RUNNER_END_MS);
    const handle = await newRunIn(home);
    return rename(join(home, name), handle.folder).then(
      () => [handle],
      () => [],
    );
  });
  return (await Promise.all(claims)).flat();
}
