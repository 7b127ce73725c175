import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot, run } from "../../../scripts/commands.mjs";
import { scratchFolder } from "../../speed/corpora";
import { fetchOnce } from "../../support/packages";
import type { CompilerReport, LanguageBenchmark, Subject } from "../benchmark";

function go(args: string[], cwd: string, env: Record<string, string> = {}): string {
  const stdio = ["ignore", "pipe", "inherit"] satisfies ["ignore", "pipe", "inherit"];
  return run("go", args, { cwd, stdio, env: { ...process.env, ...env }, maxBuffer: 2 ** 30 });
}

/** @param specifier such as `github.com/spf13/cobra@v1.8.1` */
function packageNamed(specifier: string): Subject {
  const [name = "", version] = specifier.split("@");
  if (!version) throw new Error(`${specifier} is neither a folder nor MODULE@VERSION.`);
  const fetch = (): string =>
    fetchOnce(`go-${name}-${version}`, (folder, scratch) => {
      const answer = go(["mod", "download", "-modcacherw", "-json", specifier], scratch, { GOMODCACHE: scratch });
      cpSync((JSON.parse(answer) as { Dir: string }).Dir, folder, { recursive: true });
      if (!existsSync(join(folder, "go.mod"))) writeFileSync(join(folder, "go.mod"), `module ${name}\n`);
    });
  return { name, version, fetch };
}

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: ["github.com/yuin/goldmark@v1.7.8", "go.etcd.io/bbolt@v1.4.0"].map(packageNamed),
  packageNamed,
  isManifest: (path) => /(?:^|\/)go\.(?:mod|work)$/.test(path),
  compile(folder) {
    // `go list` may add to go.mod and go.sum.
    const copy = scratchFolder();
    cpSync(folder, copy, { recursive: true });
    const script = join(repoRoot, "bench/languages/go/report.go");
    return JSON.parse(go(["run", script, copy], scratchFolder())) as CompilerReport;
  },
};
