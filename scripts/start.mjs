// Builds, indexes a folder, prints an overview, and opens the folder in VS Code with the extension loaded.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { installDependencies, main, node, repoRoot } from "./commands.mjs";

await main(async () => {
  // npm runs scripts in the repository, and keeps the folder that it was called from in INIT_CWD.
  const folder = process.argv[2] ? resolve(process.env.INIT_CWD ?? ".", process.argv[2]) : resolve(repoRoot);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${folder} is not a folder. Usage: npm start -- PATH`);
  }
  installDependencies();
  node(["esbuild.mjs"]);
  node(["dist/cli.js", "index", folder]);

  const [{ default: which }, { default: spawn }] = await Promise.all([import("which"), import("cross-spawn")]);
  const code = which.sync("code", { nothrow: true });
  if (code) {
    const args = ["--new-window", `--extensionDevelopmentPath=${resolve(repoRoot)}`, folder];
    if (spawn.sync(code, args, { stdio: "inherit" }).status !== 0) throw new Error(`${code} could not open ${folder}.`);
    console.log(`\nOpened ${folder} in VS Code with Callweave loaded.`);
  } else {
    console.log(`
VS Code's "code" command is not on PATH, so no window was opened. To use Callweave in the editor:
  1. npm run package
  2. In VS Code, run "Extensions: Install from VSIX..." and choose ${resolve(repoRoot, "callweave.vsix")}`);
  }
});
