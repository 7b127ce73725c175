import { readFileSync, writeFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { tempFolder } from "../../test/support/workspace";
import { CALLWEAVE, HostProfile, type Span } from "./host-profile";

export const HOLD_COMMAND = "Hold the Extension Host";
export const SAVE_COMMAND = "Save the Profile of the Extension Host";
const MANIFEST = {
  name: "host-probe",
  publisher: "callweave",
  version: "1.0.0",
  engines: { vscode: "^1.99.0" },
  main: "probe.js",
  files: ["probe.js"],
  // Before Callweave, so that loading it counts too.
  activationEvents: ["*"],
  contributes: {
    commands: [
      { command: "hostProbe.hold", title: HOLD_COMMAND },
      { command: "hostProbe.save", title: SAVE_COMMAND },
    ],
  },
};

/** In milliseconds. */
export interface LongestHolds {
  whole: number;
  /** Who took most of that one. */
  mostlyBy: string;
  /** The most that Callweave took of any one hold. */
  ours: number;
}

/** How long the extension host was held, by Callweave or by any of the editor's own extensions. */
export class HostHolds {
  private readonly folder = tempFolder();
  private readonly log = join(this.folder, "holds.txt");
  readonly packagePath = join(this.folder, "host-probe.vsix");
  readonly env = { CALLWEAVE_BENCH_HOLDS: this.folder };
  private taken = 0;

  async pack(): Promise<void> {
    const { folder: cwd, packagePath } = this;
    writeFileSync(this.log, "");
    writeFileSync(join(cwd, "package.json"), JSON.stringify(MANIFEST));
    await build({ entryPoints: [join(__dirname, "host-probe.ts")], outfile: join(cwd, MANIFEST.main), format: "cjs" });
    const leniency = { allowMissingRepository: true, allowStarActivation: true, skipLicense: true };
    await createVSIX({ cwd, packagePath, dependencies: false, ...leniency });
  }

  /** Those since this was last asked. */
  take(): Span[] {
    const lines = readFileSync(this.log, "utf8").split("\n").slice(this.taken, -1);
    this.taken += lines.length;
    return lines.map((line) => line.split(" ").map(Number)).map(([from, to]) => ({ from: from!, to: to! }));
  }

  /** Throws until `SAVE_COMMAND` has written it. */
  profile(): HostProfile {
    return new HostProfile(JSON.parse(readFileSync(join(this.folder, "host.cpuprofile"), "utf8")) as Profiler.Profile);
  }
}

export function longestOf(holds: Span[], profile: HostProfile): LongestHolds {
  const lengthOf = ({ from, to }: Span): number => (to - from) / 1000;
  const sorted = holds.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  const [longest = { from: 0, to: 0 }] = sorted;
  const [largest] = [...profile.sharesOf(longest)].sort((a, b) => b[1] - a[1]);
  let ours = 0;
  for (const hold of sorted)
    if (lengthOf(hold) > ours) ours = Math.max(ours, profile.sharesOf(hold).get(CALLWEAVE) ?? 0);
  return { whole: Math.round(lengthOf(longest)), mostlyBy: largest?.[0] ?? "", ours: Math.round(ours) };
}
