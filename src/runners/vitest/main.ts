/** Starts the project's vitest as its command line would, with probes added to all that Vite has compiled for it. */
import { existsSync, realpathSync } from "node:fs";
import { withBlankProbes } from "../scripts/instrument/marks";
import type { Script, SourceMap } from "../scripts/instrument/table";
import { recorder } from "../scripts/tracer/recorder";
import { join, projectPath, runFolder, runUntraced, settings, warn, writeFile } from "../scripts/tracer/run";
import { isWantedFile } from "../scripts/tracer/test-file";
import { sourceAt, wholeFileNote, withProbes } from "../scripts/tracer/transform";

interface PluginContainer {
  transform(code: string, id: string, options?: unknown): Promise<{ code: string; map?: SourceMap | null }>;
}

interface Server {
  config: { configFileDependencies?: string[]; server: { fs: { allow: string[] } } };
  pluginContainer: PluginContainer;
  /** From Vite 6. */
  environments?: Record<string, { pluginContainer: PluginContainer }>;
}

interface Project {
  name?: string;
  config: {
    runner?: string;
    browser?: { enabled?: boolean };
    fsModuleCache?: boolean;
    experimental?: { fsModuleCache?: boolean; viteModuleRunner?: boolean };
  };
  vite?: Server;
  /** The name of `vite` before vitest 3. */
  server: Server;
  globTestFiles(...args: unknown[]): Promise<{ testFiles: string[]; typecheckTestFiles?: string[] }>;
}

interface Vitest {
  projects: Project[];
  config: { coverage: { enabled?: boolean; provider?: string } };
  coverageProvider?: { remapCoverage?: (file: string, offset: number, script: Script, ...rest: unknown[]) => unknown };
  initCoverageProvider(): Promise<unknown>;
  start(filters: string[]): Promise<unknown>;
  exit(): Promise<void>;
}

interface VitestModule {
  parseCLI(words: string[]): { filter: string[]; options: Record<string, unknown> };
  createVitest(mode: string, options: object): Promise<Vitest>;
}

/** Queries with which Vite gives a file as data, and not as the code in it. */
const AS_DATA = /[?&](raw|url|inline|worker|sharedworker)\b/;
/** A component's styles and custom blocks, which are in the hash of its module. */
const BESIDE_CODE = /[?&]type=(style|custom|i18n)\b/;

/** @param home The folder of the vitest package. */
export async function runVitest({ parseCLI, createVitest }: VitestModule, home: string, major: number): Promise<void> {
  const { filter, options } = parseCLI(["vitest", "run", ...process.argv.slice(2)]);
  Object.assign(process.env, { TEST: "true", VITEST: "true", NODE_ENV: process.env.NODE_ENV ?? "test" });
  const { exclude, ...rest } = options;
  const vitest = await createVitest("test", {
    ...rest,
    ...(exclude !== undefined && { cliExclude: [exclude].flat() }),
    ...(filter.some((word) => /:\d+$/.test(word)) && { includeTaskLocation: true }),
    ...(settings.tests && { passWithNoTests: true }),
    // Code with probes must neither come from that cache nor get into it.
    ...(major >= 5
      ? { fsModuleCache: false }
      : { experimental: { ...(rest.experimental as object), fsModuleCache: false } }),
    watch: false,
  });
  const { enabled, provider = "v8" } = vitest.config.coverage;
  const keepsCoverage = !enabled || provider === "istanbul" || (provider === "v8" && major >= 4);
  if (!keepsCoverage)
    runUntraced("probes would change the figures of this coverage provider. Pass --coverage.enabled=false.");
  const probed = new Set<PluginContainer>();
  for (const [number, project] of vitest.projects.entries()) {
    chooseFiles(project);
    if (project.config.browser?.enabled || project.config.experimental?.viteModuleRunner === false) {
      const how = project.config.browser?.enabled ? "in a browser" : "without Vite's module runner";
      warn(
        `The tests${project.name ? ` of ${project.name}` : ""} ran untraced, as they run ${how}. The source alone selects them.`,
      );
      continue;
    }
    const [server, folder] = [project.vite ?? project.server, realpathSync.native(runFolder)];
    useTracingRunner(project, join(folder, `runner-${number}.mjs`), home);
    server.config.server.fs.allow.push(folder.replaceAll("\\", "/"));
    for (const file of server.config.configFileDependencies ?? [])
      for (const path of [projectPath(file) ?? []].flat()) recorder.opened.add(path);
    for (const { pluginContainer } of server.environments ? Object.values(server.environments) : [server]) {
      if (keepsCoverage && !probed.has(pluginContainer)) addProbes(pluginContainer);
      probed.add(pluginContainer);
    }
  }
  hideProbesFromCoverage(vitest);
  try {
    await vitest.start(filter.map((word) => word.replaceAll("\\", "/")));
  } catch (error) {
    if ((error as { code?: string }).code !== "VITEST_FILES_NOT_FOUND") {
      console.error(error);
      process.exitCode = 1;
    }
  }
  recorder.write();
  await vitest.exit();
}

function chooseFiles(project: Project): void {
  const globTestFiles = project.globTestFiles.bind(project);
  project.globTestFiles = async (...args) => {
    const { testFiles, typecheckTestFiles = [] } = await globTestFiles(...args);
    return { testFiles: testFiles.filter(isWantedFile), typecheckTestFiles: typecheckTestFiles.filter(isWantedFile) };
  };
}

function useTracingRunner(project: Project, file: string, home: string): void {
  const quoted = (path: string): string => JSON.stringify(path.replaceAll("\\", "/"));
  const part = (name: string): string => quoted(join(home, "dist", name));
  // vitest 5 has moved these two.
  const imports = existsSync(join(home, "dist", "runners.js"))
    ? `import { VitestTestRunner as TestRunner } from ${part("runners.js")};\nimport { getFn } from ${part("suite.js")};`
    : `import { TestRunner } from ${part("index.js")};\nconst getFn = TestRunner.getTestFn;`;
  const { config } = project;
  const base = config.runner ? `import Base from ${quoted(config.runner)};` : "const Base = TestRunner;";
  writeFile(file, `${imports}\n${base}\nexport default __callweave.tracingRunner(Base, getFn);\n`, "w");
  config.runner = file.replaceAll("\\", "/");
  if (config.fsModuleCache) config.fsModuleCache = false;
  if (config.experimental?.fsModuleCache) config.experimental.fsModuleCache = false;
}

function addProbes(container: PluginContainer): void {
  const transform = container.transform.bind(container);
  container.transform = async (source, id, options) => {
    const result = await transform(source, id, options);
    const file = id.split("?")[0]!;
    const path = id.startsWith("\0") || !existsSync(file) ? undefined : projectPath(file);
    if (path === undefined) return result;
    if (sourceAt(file) && BESIDE_CODE.test(id)) return result;
    if (!sourceAt(file) || AS_DATA.test(id)) return { ...result, code: result.code + wholeFileNote(path) };
    const { code, map } = withProbes(file, path, { code: result.code, map: result.map ?? undefined }, true);
    return { ...result, code, map };
  };
}

/** V8's counts are laid over the syntax of the code that ran. With blanks for the probes, that is the project's own. */
function hideProbesFromCoverage(vitest: Vitest): void {
  const initCoverageProvider = vitest.initCoverageProvider.bind(vitest);
  vitest.initCoverageProvider = async () => {
    const result = await initCoverageProvider();
    const provider = vitest.coverageProvider;
    const remap = provider?.remapCoverage?.bind(provider);
    if (provider && remap) {
      provider.remapCoverage = (file, offset, script, ...rest) =>
        remap(file, offset, { ...script, code: withBlankProbes(script.code) }, ...rest);
    }
    return result;
  };
}
