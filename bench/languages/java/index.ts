import { join } from "node:path";
import { repoRoot, run } from "../../../scripts/commands.mjs";
import { fetchOnce } from "../../support/packages";
import type { CompilerReport, LanguageBenchmark, Subject } from "../benchmark";

/** @param specifier such as `org.jsoup:jsoup:1.18.3` */
function packageNamed(specifier: string): Subject {
  const [, name = "", version] = specifier.split(":");
  if (!version) throw new Error(`${specifier} is neither a folder nor GROUP:ARTIFACT:VERSION.`);
  const fetch = (): string =>
    fetchOnce(`maven-${name}-${version}`, (folder, scratch) => {
      const options = [`-Dartifact=${specifier}:jar:sources`, `-DoutputDirectory=${scratch}`];
      run("mvn", ["-q", "-B", "dependency:copy", ...options], { cwd: scratch, stdio: ["ignore", 2, 2] });
      run("jar", ["xf", join(scratch, `${name}-${version}-sources.jar`)], { cwd: folder });
    });
  return { name, version, fetch };
}

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: ["org.jsoup:jsoup:1.18.3", "com.google.code.gson:gson:2.11.0"].map(packageNamed),
  packageNamed,
  isManifest: () => false,
  compile(folder) {
    const script = join(repoRoot, "bench/languages/java/Report.java");
    const report = run("java", [script, folder], { stdio: ["ignore", "pipe", "inherit"], maxBuffer: 2 ** 30 });
    return JSON.parse(report) as CompilerReport;
  },
};
