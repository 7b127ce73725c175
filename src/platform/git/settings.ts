import { GitUnavailableError } from "./process";

/** Settings given on the command line outrank those of every configuration file. */
const FIXED_SETTINGS = [
  // These name programs. Old versions of git would run `false` as the monitor, so it is left empty.
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "core.alternateRefsCommand=",
  "log.showSignature=false",
  "format.pretty=medium",
  "submodule.recurse=false",
  "gc.auto=0",
  "maintenance.auto=false",
  // These change the output.
  "color.ui=false",
  "core.quotePath=false",
  "core.abbrev=40",
  "diff.noprefix=false",
  "diff.mnemonicPrefix=false",
  "diff.srcPrefix=a/",
  "diff.dstPrefix=b/",
  "diff.relative=false",
  "diff.renames=true",
  "diff.renameLimit=2000",
  "diff.algorithm=myers",
  "diff.indentHeuristic=true",
  "diff.context=3",
  "diff.interHunkContext=0",
  "diff.suppressBlankEmpty=false",
  "diff.autoRefreshIndex=true",
  "i18n.logOutputEncoding=UTF-8",
  "log.date=default",
  "log.decorate=false",
  "log.follow=false",
  "log.showRoot=true",
];

/** Looking for changes inside a submodule would run git there, under the submodule's own configuration. */
const DIFF_OPTIONS = [
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--ignore-submodules=dirty",
  "--submodule=short",
  "-O/dev/null",
];

/** The commands that may run in a repository, each with the options that keep it from starting anything. */
export const COMMAND_OPTIONS = {
  "cat-file": [],
  "check-mailmap": [],
  diff: DIFF_OPTIONS,
  "diff-tree": DIFF_OPTIONS,
  log: [...DIFF_OPTIONS, "--no-notes"],
  "ls-files": [],
  "ls-tree": [],
  "for-each-ref": [],
  "merge-base": [],
  "rev-list": [],
  "rev-parse": [],
  "symbolic-ref": [],
} satisfies Record<string, string[]>;

export type GitCommand = keyof typeof COMMAND_OPTIONS;

/** What goes before the command. `configuredKeys` are the keys of the configuration in force. */
export function globalArguments(configuredKeys: readonly string[] = []): string[] {
  const settings = new Set([...FIXED_SETTINGS, ...configuredKeys.flatMap(settingsThatDisable)]);
  return ["--no-pager", ...[...settings].flatMap((setting) => ["-c", setting])];
}

/** Filters and configured hooks have no common switch, so each is turned off by its name. */
function settingsThatDisable(key: string): string[] {
  const section = /^(?:filter|hook)\.[^]*\./.exec(key)?.[0];
  if (section === undefined) return [];
  if (/[=\uFFFD]/.test(section)) {
    throw new GitUnavailableError(
      `The git setting ${JSON.stringify(key)} names a program that cannot be turned off, so git is not run here. Rename or remove it.`,
    );
  }
  const values = section.startsWith("hook") ? ["enabled=false"] : ["clean=", "smudge=", "process=", "required=false"];
  return values.map((value) => section + value);
}
