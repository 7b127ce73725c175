import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot, run } from "../../../scripts/commands.mjs";
import { installOnce, toolFolder } from "../../../scripts/python-tools.mjs";
import { scratchFolder } from "../../speed/corpora";
import type { LanguageBenchmark } from "../benchmark";
import { listFile, reportFrom } from "../reports";

const SDK = "dotnet=10.0.100";
const ROSLYN = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];

function installSdk(): string {
  const folder = toolFolder("dotnet");
  installOnce(folder, SDK, () =>
    run("micromamba", ["create", "-qy", "-p", folder, "-c", "conda-forge", SDK], { stdio: ["ignore", 2, 2] }),
  );
  return join(folder, "lib", "dotnet");
}

function filesBelow(folder: string, pattern: RegExp): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => pattern.test(path.replaceAll("\\", "/")))
    .map((path) => join(folder, path));
}

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: [],
  sources: /\.cs$/,
  isManifest: (path) => path.endsWith(".csproj"),
  compile(folder, { files }) {
    const [sdk, built] = [installSdk(), scratchFolder()];
    const dotnet = join(sdk, "dotnet");
    const env = { ...process.env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
    const compiler = join(sdk, "sdk", readdirSync(join(sdk, "sdk"))[0]!, "Roslyn", "bincore");
    const platform = filesBelow(join(sdk, "packs"), /\.Ref\/[^/]+\/ref\/[^/]+\/[^/]+\.dll$/);
    // The compiler is run directly, since a project file would want NuGet.
    for (const name of ROSLYN) cpSync(join(compiler, name), join(built, name));
    cpSync(join(compiler, "csc.runtimeconfig.json"), join(built, "Report.runtimeconfig.json"));
    const references = [...platform, ...ROSLYN.map((name) => join(built, name))].map((path) => `-r:"${path}"`);
    const [program, options] = [join(built, "Report.dll"), join(built, "options.rsp")];
    writeFileSync(options, ["-nologo", "-warn:0", `-out:"${program}"`, ...references].join("\n"));
    const source = join(repoRoot, "bench/languages/csharp/Report.cs");
    run(dotnet, [join(compiler, "csc.dll"), `@${options}`, source], { env, stdio: ["ignore", 2, 2] });
    return reportFrom(dotnet, [program, folder, listFile(files), listFile(platform)], env);
  },
};
