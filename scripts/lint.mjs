// Runs the formatter's check, the linters on all code and the type checkers on the source.
import { installDependencies, main, node, run } from "./commands.mjs";
import { installPythonLinters } from "./python-tools.mjs";

await main(() => {
  installDependencies();
  node(["node_modules/prettier/bin/prettier.cjs", "--check", "--log-level", "warn", "."]);
  for (const project of [".", "webview"]) node(["node_modules/typescript/bin/tsc", "--project", project]);
  node(["--max-old-space-size=4096", "node_modules/eslint/bin/eslint.js", "--max-warnings", "0", "."]);
  const { ruff, mypy } = installPythonLinters();
  run(ruff, ["check"]);
  run(ruff, ["format", "--check"]);
  run(mypy, []);
});
