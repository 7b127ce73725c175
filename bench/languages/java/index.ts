import { join } from "node:path";
import { repoRoot, run } from "../../../scripts/commands.mjs";
import { fetchOnce } from "../../support/packages";
import type { LanguageBenchmark, Subject } from "../benchmark";
import { reportFrom } from "../reports";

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
  compile: (folder) => reportFrom("java", [join(repoRoot, "bench/languages/java/Report.java"), folder]),
};
