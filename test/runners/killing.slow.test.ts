import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { INSTALL_TIMEOUT_MS, newestPython, PYTEST_ENV } from "../runtime/support";
import { CLI, tempFolder, Workspace } from "../support/workspace";

const STUBBORN = `import os, signal, subprocess, sys, time


def test_waits():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
    with open("pids.tmp", "w") as file:
        file.write(f"{os.getpid()} {child.pid}")
    os.rename("pids.tmp", "pids")
    time.sleep(100)
`;

function isRunning(pid: number) {
  try {
    // In a container nothing may collect a dead orphan.
    if (process.platform === "linux") return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function until(condition: () => boolean) {
  for (let waited = 0; !condition() && waited < 60_000; waited += 50) await sleep(50);
}

describe("killing `callweave trace`", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  it("leaves neither the runner, nor its children, nor temporary files", async () => {
    const workspace = new Workspace({ "pytest.ini": "[pytest]\n", "test_waits.py": STUBBORN });
    const temporary = tempFolder();
    const env = { ...workspace.env, ...PYTEST_ENV, TMPDIR: temporary, TEMP: temporary, TMP: temporary };
    const args = [CLI, "trace", "--python", newestPython()];
    const cli = spawn(process.execPath, args, { cwd: workspace.root, env, stdio: "ignore" });
    await until(() => existsSync(workspace.path("pids")));
    const pids = workspace.read("pids").split(" ").map(Number);
    // Windows ends the runner at once, and then nothing leads to its children, which hold pytest's own files open.
    const isWindows = process.platform === "win32";
    const running = () => (isWindows ? pids.slice(0, 1) : pids).filter(isRunning);
    const files = () => readdirSync(temporary).filter((name) => !isWindows || name.startsWith("callweave-"));
    assert.deepEqual([pids.map(isRunning), files().length], [[true, true], 1]);
    cli.kill("SIGKILL");
    await until(() => running().length + files().length === 0);
    assert.deepEqual([running(), files()], [[], []]);
    if (isRunning(pids[1]!)) process.kill(pids[1]!);
  });
});
