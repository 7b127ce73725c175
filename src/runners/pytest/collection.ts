/**
 * What knows pytest lives in this folder: its ids, its configuration, and the names that it acts on. All of it is read
 * from text, as opening a project must run nothing. This file tells which files plain `pytest` would collect. Naming one
 * that it would not, such as an example, can fail. Where the text does not settle it, the file counts as collected, and
 * the plugin leaves the last word to pytest.
 */
import { posix } from "node:path";
import picomatch from "picomatch";
import { isQuickToMatch } from "../../config/glob-cost";
import { getOrCreate } from "../../model/collections";
import { readWorkingFile } from "../../platform/working-file";
import { isDiscovered } from "../unittest/discovery";
import { type ReadFile, type Settings, settingsIn } from "./configuration";
import { CONFTEST } from "./conventions";

const DEFAULT_FILES = ["test_*.py", "*_test.py"];
const DEFAULT_SKIPPED_FOLDERS = ["*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}"];

type Matcher = (path: string) => boolean;

export class Collection {
  private readonly read: ReadFile;
  private readonly settings = new Map<string, Settings | null>();
  private readonly matchers = new Map<string, Matcher>();

  constructor(root: string) {
    this.read = (path) => readWorkingFile(root, path);
  }

  /** The outermost above the file, as pytest is run from the top of a project. */
  settingsFor(path: string): Settings | undefined {
    for (const folder of foldersTo(path)) {
      const found = getOrCreate(this.settings, folder, () => settingsIn(folder, this.read) ?? null);
      if (found) return found;
    }
    return undefined;
  }

  collects(path: string): boolean {
    const settings = this.settingsFor(path);
    const isNamed = this.matcher("python_files", settings, () =>
      nameMatcher(settings?.values.get("python_files") ?? DEFAULT_FILES),
    );
    // A project that is not set up for pytest is tested by unittest's discovery, or by Django's.
    if (!settings && isDiscovered(path) && /^class \w+\(/m.test(this.read(path) ?? "") && !isNamed(path)) {
      return !this.ignores(path) && !foldersTo(path).some((folder) => this.read(folder + CONFTEST) !== undefined);
    }
    const isSearched = !settings?.values.get("testpaths")?.length || this.startOf(path, settings) !== undefined;
    return isNamed(path) && isSearched && !this.ignores(path);
  }

  /** Whether an option, a setting or a conftest file keeps pytest from the file on its way down. */
  ignores(path: string): boolean {
    const settings = this.settingsFor(path);
    const start = this.startOf(path, settings) ?? homeOf(settings).slice(0, -1);
    const isSkipped = this.matcher("norecursedirs", settings, () =>
      nameMatcher(settings?.values.get("norecursedirs") ?? DEFAULT_SKIPPED_FOLDERS),
    );
    const isIgnored = this.matcher("addopts", settings, () => {
      const options = settings?.values.get("addopts") ?? [];
      return pathMatcher(homeOf(settings), valuesOf("--ignore", options), valuesOf("--ignore-glob", options));
    });
    return stepsOf(path)
      .filter((step) => step.length > start.length)
      .some((step) => (step !== path && isSkipped(step)) || isIgnored(step) || this.isIgnoredByConftest(step));
  }

  /** The entry of `testpaths` that holds the file. pytest enters it whatever else is said. */
  private startOf(path: string, settings: Settings | undefined): string | undefined {
    const globs = (settings?.values.get("testpaths") ?? []).map((glob) => inFolder(homeOf(settings), glob));
    if (globs.includes(".")) return "";
    const isStart = this.matcher("testpaths", settings, () => anyOf(globs, {}));
    return stepsOf(path).findLast(isStart);
  }

  /** Only the nearest conftest file that has such a list counts. */
  private isIgnoredByConftest(step: string): boolean {
    return ["collect_ignore", "collect_ignore_glob"].some((name) => {
      for (const folder of foldersTo(step).reverse()) {
        const matches = getOrCreate(this.matchers, `${name} ${folder}`, () => {
          const listed = listIn(this.read(folder + CONFTEST) ?? "", name);
          if (!listed) return NOT_LISTED;
          return name === "collect_ignore" ? pathMatcher(folder, listed, []) : pathMatcher(folder, [], listed);
        });
        if (matches !== NOT_LISTED) return matches(step);
      }
      return false;
    });
  }

  private matcher(key: string, settings: Settings | undefined, create: () => Matcher): Matcher {
    return getOrCreate(this.matchers, `${key} ${settings?.path}`, create);
  }
}

const NOT_LISTED: Matcher = () => false;

/** The strings of a plain list that is assigned once, at the top level. Any other use of the name gives none. */
function listIn(conftest: string, name: string): string[] | undefined {
  const text = conftest.replace(/(^|\s)#.*$/gm, "");
  const assignments = text.match(new RegExp(String.raw`\b${name}\b(?!\.(?:append|extend)\b|\s*\+=)`, "g"));
  if (!assignments) return undefined;
  const list = new RegExp(String.raw`^${name}\b[^=\n]*=\s*\[((?:\s*(?:"[^"\n]*"|'[^'\n]*')\s*,?)*)\s*\]\s*$`, "m");
  const strings = assignments.length === 1 ? list.exec(text)?.[1]!.match(/"[^"]*"|'[^']*'/g) : undefined;
  return (strings ?? []).map((string) => string.slice(1, -1));
}

function valuesOf(option: string, words: readonly string[]): string[] {
  return words.flatMap((word, at) =>
    word.startsWith(`${option}=`)
      ? [word.slice(option.length + 1)]
      : word === option
        ? words.slice(at + 1, at + 2)
        : [],
  );
}

/** As in `fnmatch`, a star in these globs crosses folders. */
function pathMatcher(folder: string, paths: readonly string[], globs: readonly string[]): Matcher {
  const exact = new Set(paths.map((path) => inFolder(folder, path)));
  const matches = anyOf(
    globs.map((glob) => `/${inFolder(folder, glob)}`),
    { bash: true },
  );
  return (path) => exact.has(path) || matches(`/${path}`);
}

/** A pattern without a folder is for the last name, and any other for the end of the path. */
function nameMatcher(patterns: readonly string[]): Matcher {
  return anyOf(
    patterns.map((pattern) => `**/${pattern}`),
    {},
  );
}

function anyOf(globs: string[], options: picomatch.PicomatchOptions): Matcher {
  const matches = picomatch(globs.filter(isQuickToMatch), {
    dot: true,
    nobrace: true,
    noextglob: true,
    nonegate: true,
    ...options,
  });
  return (path) => matches(path);
}

function inFolder(folder: string, path: string): string {
  return posix.join(folder, path.replaceAll("\\", "/")).replace(/\/$/, "");
}

function homeOf(settings: Settings | undefined): string {
  return settings ? foldersTo(settings.path).at(-1)! : "";
}

/** The root, which is empty, and each folder down to the path's own. They end in `/`. */
function foldersTo(path: string): string[] {
  return [
    "",
    ...stepsOf(path)
      .slice(0, -1)
      .map((step) => `${step}/`),
  ];
}

/** `a`, `a/b` and `a/b/c.py`. */
function stepsOf(path: string): string[] {
  return path.split("/").map((_, at, names) => names.slice(0, at + 1).join("/"));
}
