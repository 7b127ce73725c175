import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot, run } from "../../../scripts/commands.mjs";
import { fetchOnce } from "../../support/packages";
import type { LanguageBenchmark } from "../benchmark";
import { listFile, reportFrom } from "../reports";

const VERSION = "2.0.21";
const POM = `<project><modelVersion>4.0.0</modelVersion><groupId>bench</groupId><artifactId>kotlin</artifactId>
  <version>1</version><dependencies><dependency><groupId>org.jetbrains.kotlin</groupId>
  <artifactId>kotlin-compiler-embeddable</artifactId><version>${VERSION}</version></dependency></dependencies></project>`;

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: [],
  // Of a project for several platforms, the part that is compiled for the JVM.
  sources: /^(?!(?:.*\/)?(?!common|jvm)\w+Main\/).*\.kt$/,
  isManifest: (path) => /(?:^|\/)(?:build\.gradle(?:\.kts)?|pom\.xml)$/.test(path),
  compile(folder, { files }) {
    const jars = fetchOnce(`kotlin-compiler-${VERSION}`, (target, scratch) => {
      writeFileSync(join(scratch, "pom.xml"), POM);
      const options = ["-q", "-B", "dependency:copy-dependencies", `-DoutputDirectory=${target}`];
      run("mvn", options, { cwd: scratch, stdio: ["ignore", 2, 2] });
    });
    const script = join(repoRoot, "bench/languages/kotlin/Report.java");
    return reportFrom("java", [
      "-XX:TieredStopAtLevel=1",
      "-cp",
      join(jars, "*"),
      script,
      folder,
      listFile(files),
      jars,
    ]);
  },
};
