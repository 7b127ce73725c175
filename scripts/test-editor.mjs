// Runs the editor's tests in a real VS Code. docs/development.md lists the options.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { installDependencies, main, node, repoRoot } from "./commands.mjs";
import { chooseEditor } from "./editor-tools.mjs";
import { installMicromamba } from "./micromamba.mjs";
import { installTestPython } from "./python-tools.mjs";
import { packVsix } from "./vsix.mjs";

const MOCHA = ["node_modules/mocha/bin/mocha.js", "--timeout", "240000", "--fail-zero"];
const REPORTER = ["--reporter", join(repoRoot, "test", "editor", "support", "failed-files-reporter.cjs")];
const FAILED_FILES = join(repoRoot, "test-results", "failed-files.txt");

/** @param {"api" | "window"} suite @param {string[]} chosen Suites or files; none means all. @returns {string[]} */
function filesOf(suite, chosen) {
  const folder = join(repoRoot, "test", "editor", suite);
  if (chosen.length > 0 && !chosen.includes(suite)) {
    return chosen.filter((file) => file.endsWith(`.${suite}.ts`)).map((file) => pathOf(file, folder));
  }
  return readdirSync(folder)
    .filter((file) => file.endsWith(`.${suite}.ts`))
    .map((file) => join(folder, file));
}

/** @param {string} file @param {string} folder @returns {string} */
function pathOf(file, folder) {
  return file === basename(file) ? join(folder, file) : resolve(file);
}

/**
 * The workbench itself now and then drops a click or the focus. So where one file of window tests alone fails, it gets one
 * more run in a new window. Single tests are not repeated, since each goes on from the one before.
 * @param {string[]} files @param {NodeJS.ProcessEnv} env @returns {void}
 */
function runWithSecondTry(files, env) {
  mkdirSync(dirname(FAILED_FILES), { recursive: true });
  writeFileSync(FAILED_FILES, "");
  try {
    node([...MOCHA, ...REPORTER, ...files], { env: { ...env, CALLWEAVE_TEST_FAILED: FAILED_FILES } });
  } catch (error) {
    const [failed, ...others] = new Set(readFileSync(FAILED_FILES, "utf8").match(/.+/g));
    if (!failed?.endsWith(".window.ts") || others.length > 0) throw error;
    node([...MOCHA, failed], { env });
    console.warn(`FLAKY: ${basename(failed)} passed only in a second window. See above, and test-results.`);
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      grep: { type: "string" },
      screenshots: { type: "string" },
      "code-server": { type: "boolean", default: false },
      "second-try": { type: "boolean", default: false },
      "no-build": { type: "boolean", default: false },
    },
  });
  const [apiFiles, windowFiles] = [filesOf("api", positionals), filesOf("window", positionals)];
  if (apiFiles.length + windowFiles.length === 0) {
    throw new Error('Name a suite ("api" or "window"), or files that end in .api.ts or .window.ts.');
  }
  installDependencies();
  await installMicromamba();
  if (!values["no-build"]) {
    node(["esbuild.mjs"]);
    if (windowFiles.length > 0) await packVsix();
  }
  const env = {
    ...process.env,
    ...(await chooseEditor(values["code-server"])),
    CALLWEAVE_TEST_PYTHON: installTestPython().python,
    CALLWEAVE_TEST_API_FILES: JSON.stringify(apiFiles),
    CALLWEAVE_TEST_GREP: values.grep,
    CALLWEAVE_TEST_SCREENSHOTS: values.screenshots && resolve(values.screenshots),
  };
  const files = [...(apiFiles.length > 0 ? ["test/editor/support/api-suite.ts"] : []), ...windowFiles];
  const grep = values.grep ? ["--grep", `${values.grep}|^the API suite`] : [];
  if (values["second-try"]) runWithSecondTry([...grep, ...files], env);
  else node([...MOCHA, ...grep, ...files], { env });
});
