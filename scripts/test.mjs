// Runs every check and every test. With --quick: only the tests that need no editor and take a moment each.
import { installDependencies, main, node } from "./commands.mjs";
import { installMicromamba } from "./micromamba.mjs";
import { installTestPythons } from "./python-tools.mjs";
import { installDjango, installScriptRunners } from "./runner-tools.mjs";

const MOCHA = ["node_modules/mocha/bin/mocha.js", "--forbid-only", "--forbid-pending", "test/**/*.test.ts"];

await main(async () => {
  installDependencies();
  node(["esbuild.mjs"]);
  if (process.argv.includes("--quick"))
    return void node([...MOCHA, "--ignore", "**/*.slow.test.ts", "--reporter", "dot"]);
  node(["scripts/lint.mjs"]);
  // Before the tests run side by side, and would each install them.
  await installMicromamba();
  installTestPythons();
  installDjango();
  installScriptRunners();
  node([...MOCHA, "--parallel", "--jobs", "2"]);
  node(["scripts/test-editor.mjs", "--second-try"]);
  // After the editor's tests, which pack the .vsix.
  node([...MOCHA.slice(0, -1), "--timeout", "600000", "test/packaging/*.packaging.ts"]);
});
