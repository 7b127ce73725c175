import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { tempFolder } from "../../test/support/workspace";

export const HOLD_COMMAND = "Hold the Extension Host";
const MANIFEST = {
  name: "host-probe",
  publisher: "callweave",
  version: "1.0.0",
  engines: { vscode: "^1.99.0" },
  main: "probe.js",
  files: ["probe.js"],
  // Before Callweave, so that loading it counts too.
  activationEvents: ["*"],
  contributes: { commands: [{ command: "hostProbe.hold", title: HOLD_COMMAND }] },
};

/** How long the extension host was held, by Callweave or by any of the editor's own extensions. */
export class HostHolds {
  private readonly folder = tempFolder();
  private readonly log = join(this.folder, "holds.txt");
  readonly packagePath = join(this.folder, "host-probe.vsix");
  readonly env = { CALLWEAVE_BENCH_HOLDS: this.log };
  private taken = 0;

  async pack(): Promise<void> {
    const { folder: cwd, packagePath } = this;
    writeFileSync(this.log, "");
    writeFileSync(join(cwd, "package.json"), JSON.stringify(MANIFEST));
    await build({ entryPoints: [join(__dirname, "host-probe.ts")], outfile: join(cwd, MANIFEST.main), format: "cjs" });
    const leniency = { allowMissingRepository: true, allowStarActivation: true, skipLicense: true };
    await createVSIX({ cwd, packagePath, dependencies: false, ...leniency });
  }

  /** In milliseconds, since this was last asked. */
  takeLongest(): number {
    const holds = readFileSync(this.log, "utf8").split("\n").slice(this.taken, -1);
    this.taken += holds.length;
    return holds.reduce((longest, hold) => Math.max(longest, Number(hold)), 0);
  }
}
