// An extension of its own, which notes each time that the extension host does not come back to its timers,
// and profiles the host so that those times can be told apart.
import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector";
import Module from "node:module";
import { join } from "node:path";
import * as vscode from "vscode";

const TICK_MS = 1;
const SHORTEST_NOTED_MS = 3;
const OWN_HOLD_MS = 80;

/** In microseconds, by the clock of V8's profiles. */
const now = (): number => Number(process.hrtime.bigint() / 1000n);

/** No frame of Callweave is on the stack while its bundle is read and compiled, so this one stands for it. */
function markLoading(folder: string): void {
  const modules = Module.prototype as unknown as { load(file: string): void };
  const load = modules.load;
  modules.load = function (file) {
    const loadingCallweave = (): void => load.call(this, file);
    if (file.startsWith(folder)) loadingCallweave();
    else load.call(this, file);
  };
}

export function activate(): void {
  const folder = process.env.CALLWEAVE_BENCH_HOLDS!;
  markLoading(vscode.extensions.getExtension("callweave.callweave")!.extensionPath);
  const session = new Session();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.start");
  let last = now();
  setInterval(() => {
    const time = now();
    if (time - last >= SHORTEST_NOTED_MS * 1000) appendFileSync(join(folder, "holds.txt"), `${last} ${time}\n`);
    last = now();
  }, TICK_MS);
  vscode.commands.registerCommand("hostProbe.hold", function holdingOnPurpose() {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, OWN_HOLD_MS);
  });
  vscode.commands.registerCommand("hostProbe.save", () =>
    session.post("Profiler.stop", (_, { profile }) => {
      writeFileSync(join(folder, "unfinished"), JSON.stringify(profile));
      renameSync(join(folder, "unfinished"), join(folder, "host.cpuprofile"));
    }),
  );
}
