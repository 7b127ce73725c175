/** What the runners of JavaScript share: how they are found in a project, and started with the tracer in every process. */
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import picomatch from "picomatch";
import which from "which";
import { CallweaveError } from "../../model/errors";
import { assetPath } from "../../platform/assets";
import { readWorkingFile } from "../../platform/working-file";
import { foldersAround, isSample, testFilesOf } from "../project-files";
import type { Launch, ProjectFiles, Runner } from "../runner";
import type { RunnerName } from "../runner-names";
import { isScriptConfiguration } from "./configuration";
import { hasEsModules } from "./module-formats";
import { type Invocation, invocationsIn, manifestIn, type Word } from "./package-scripts";
import { COMMONJS_VARIABLE, CONTEXT_VARIABLE, RUN_VARIABLE, VERSION_VARIABLE } from "./variables";

const FAMILY = "typescript";
/** A script's options that would keep the run from ending, or write a report that nobody asked for. */
const LEFT_OUT =
  /^(-w|--(watch(All)?|ui|open|coverage|collect-?[cC]overage|experimental-test-coverage|test-coverage-[\w-]+)(=.*)?)$/;

export interface Installed {
  folder: string;
  version: string;
  major: number;
  /** The script of its command. */
  bin: string;
}

export interface ScriptLaunch extends Launch {
  /** The folder of the suite, in full. */
  home: string;
  /** What the package's script starts, or else the runner's name. */
  program: string;
  /** The script's, then the user's. */
  options: string[];
  /** The files or patterns that the user named, or else the script. */
  targets: string[];
  /** Throws, with the fix, when the package is missing or too old. */
  installed: (name: string, oldestMajor?: number) => Installed;
}

export interface ScriptRunnerDescription {
  name: RunnerName;
  /** What its test files import. */
  module: string;
  /** The programs with which a script starts it. */
  programs: RegExp;
  /** The names of its own configuration files. */
  configuration?: RegExp;
  /** Matches a configuration that takes in the packages below it. */
  gathersProjects?: RegExp;
  /** The options whose value is the next word. */
  optionsWithValue: RegExp;
  /** The arguments for Node. */
  start(launch: ScriptLaunch): { args: string[]; version?: string };
}

export function scriptRunner(description: ScriptRunnerDescription): Runner {
  const { name, module } = description;
  return {
    name,
    module,
    family: FAMILY,
    isConfiguration: (path) => isScriptConfiguration(path) || /^\.env(\.|$)/.test(posix.basename(path)),
    argumentsFor: (tests, folder) => [...new Set(tests.map((id) => id.split("::", 1)[0]!.slice(folder.length)))],
    detect: (project) => detect(project, description),
    command(launch) {
      const { project, folder, runFolder, env } = launch;
      const home = join(project.root, folder);
      const script = invocationIn(project.root, folder, description, env);
      const [own, given] = [expand(script?.args ?? [], launch), launch.args].map((words) => split(words, description));
      const { args, version = "" } = description.start({
        ...launch,
        home,
        program: script?.program ?? name,
        options: [...own!.options.filter((word) => !LEFT_OUT.test(word)), ...given!.options],
        targets: given!.targets.length > 0 ? given!.targets.map((word) => fromHome(word, launch)) : own!.targets,
        installed: (wanted, oldest) => findInstalled(home, wanted, oldest),
      });
      const pathName = Object.keys(env).find((key) => key.toUpperCase() === "PATH") ?? "PATH";
      const node = which.sync("node", { nothrow: true, path: env[pathName] });
      if (!node) throw new CallweaveError("ENVIRONMENT", "No Node was found. Put the project's Node on PATH.");
      const preload = `--require ${JSON.stringify(assetPath("dist", "trace-preload.js"))}`;
      const programs = foldersAround([folder]).map((each) => join(project.root, each, "node_modules", ".bin"));
      return Promise.resolve({
        program: node,
        args: [...(script?.nodeOptions ?? []), ...args],
        cwd: home,
        env: {
          ...script?.env,
          // As under `npm test`.
          [pathName]: [...programs.reverse(), env[pathName]].join(process.platform === "win32" ? ";" : ":"),
          NODE_OPTIONS: [preload, script?.env.NODE_OPTIONS ?? env.NODE_OPTIONS].filter(Boolean).join(" "),
          [RUN_VARIABLE]: runFolder,
          [CONTEXT_VARIABLE]: "",
          [VERSION_VARIABLE]: version,
          [COMMONJS_VARIABLE]: hasEsModules(project.root, launch.settings.sources) ? "" : "1",
        },
      });
    },
  };
}

function invocationIn(
  root: string,
  folder: string,
  { programs }: ScriptRunnerDescription,
  env?: Launch["env"],
): Invocation | undefined {
  return invocationsIn(manifestIn(root, folder) ?? {}, env).find(({ program }) => programs.test(program));
}

function detect({ root, graph }: ProjectFiles, description: ScriptRunnerDescription): string[] {
  const { name, module, configuration, gathersProjects } = description;
  const tests = testFilesOf(graph, FAMILY).filter((path) => !isSample(path));
  const settingsIn = (folder: string): string[] => {
    const files = configuration ? namesIn(join(root, folder)).filter((each) => configuration.test(each)) : [];
    const inManifest = name === "node" ? undefined : manifestIn(root, folder)?.[name];
    const texts = files.map((file) => `${file}\n${readWorkingFile(root, folder + file)}`);
    return inManifest ? [...texts, JSON.stringify(inManifest)] : texts;
  };
  const candidates = tests.length > 0 ? foldersAround(tests) : [];
  const setUp = candidates.filter((folder) => settingsIn(folder).length > 0 || invocationIn(root, folder, description));
  const gathers = (folder: string): boolean => {
    const texts = [...settingsIn(folder), readWorkingFile(root, `${folder}vite.config.ts`) ?? ""];
    return texts.some((text) => gathersProjects?.test(text));
  };
  const innermost = (path: string, folders: string[]): string | undefined =>
    folders.findLast((folder) => path.startsWith(folder));
  const outer = setUp.filter(
    (folder) => !setUp.some((each) => each !== folder && folder.startsWith(each) && gathers(each)),
  );
  // Where nothing is set up, a test that imports the runner shows that its package uses it.
  const packages = candidates.filter((folder) => folder === "" || manifestIn(root, folder));
  const importing = (path: string): boolean => graph.importsIn(path).some(({ specifier }) => specifier === module);
  const depends = (folder: string): boolean => {
    const manifest = manifestIn(root, folder);
    return (
      name in { ...manifest?.dependencies, ...manifest?.devDependencies } &&
      name !== "node" &&
      invocationsIn(manifest!).length === 0
    );
  };
  const homes = tests.map((path) => {
    const home = innermost(path, packages)!;
    return innermost(path, outer) ?? (importing(path) || depends(home) ? home : undefined);
  });
  return candidates.filter((folder) => homes.includes(folder));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** As `sh` does, where two stars are one. */
function expand(words: readonly Word[], { folder, settings }: Launch): string[] {
  return words.flatMap((word) => {
    if (typeof word === "string") return word;
    const matches = picomatch(posix.normalize(word.glob).replace(/\*+/g, "*"));
    const found = settings.sources
      .flatMap((path) => (path.startsWith(folder) ? path.slice(folder.length) : []))
      .filter((path) => matches(path));
    return found.length > 0 ? found : word.glob;
  });
}

function split(
  words: readonly string[],
  { optionsWithValue }: ScriptRunnerDescription,
): { options: string[]; targets: string[] } {
  const isTarget = (word: string, at: number): boolean =>
    !word.startsWith("-") && !optionsWithValue.test(words[at - 1] ?? "");
  return { options: words.filter((word, at) => !isTarget(word, at)), targets: words.filter(isTarget) };
}

/** The user names files from where they stand, and the runner starts in its own folder. */
function fromHome(word: string, { project, folder, cwd = project.root }: Launch): string {
  const isFromHere = join(cwd, ".") !== join(project.root, folder, ".") && existsSync(join(cwd, word));
  return isFromHere ? join(cwd, word) : word;
}

function findInstalled(home: string, name: string, oldestMajor = 0): Installed {
  for (let above = home; ; above = dirname(above)) {
    const file = join(above, "node_modules", name, "package.json");
    if (existsSync(file)) {
      const { version, bin } = JSON.parse(readFileSync(file, "utf8")) as {
        version: string;
        bin: string | Record<string, string>;
      };
      const [folder, major] = [dirname(realpathSync(file)), parseInt(version)];
      if (major >= oldestMajor)
        return { folder, version, major, bin: join(folder, typeof bin === "string" ? bin : Object.values(bin)[0]!) };
      throw new CallweaveError("ENVIRONMENT", `${home} has ${name} ${version}. Tracing needs ${oldestMajor} or newer.`);
    }
    if (dirname(above) === above) {
      const fix = "Install the project's dependencies into node_modules, as with `npm install`.";
      throw new CallweaveError("ENVIRONMENT", `${name} is not installed for ${home}. ${fix}`);
    }
  }
}
