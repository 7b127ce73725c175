/** Runs the speed benchmark as a bundle, since under tsx the engine's code is instrumented and slower than it ships. */
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { assetPath } from "../../src/platform/assets";

const outfile = assetPath("test-results", "speed.cjs");
buildSync({
  entryPoints: [assetPath("bench", "speed", "main.ts")],
  outfile,
  bundle: true,
  platform: "node",
  packages: "external",
  // The scripts that fetch packages find the repository from their own place in it.
  define: { "import.meta.url": JSON.stringify(pathToFileURL(assetPath("scripts", "commands.mjs"))) },
});
process.exitCode = spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 1;
