import { parse as parseToml } from "smol-toml";
import { globFromRoot } from "../../../config/globs";
import { partsMatcher } from "../../../config/patterns";
import { isTable } from "../../../config/settings";
import { ModuleGlobs } from "../../../languages/python/module-globs";
import type { ProjectFiles } from "../../../languages/support/packaging";
import { type Draft, type OtherTool, stringsIn } from "./draft";

type Table = Record<string, unknown>;

interface Module {
  name: string;
  glob: string;
  settings: Table;
}

const DOMAIN_FILE = "tach.domain.toml";
const DEFAULT_EXCLUDE = ["**/tests", "**/docs", "**/*__pycache__", "**/*egg-info", "**/venv"];

export const tach: OtherTool = {
  name: "tach",
  files: ["tach.toml", "pyproject.toml"],
  translate(file, text, files) {
    const whole = parseToml(text);
    const settings = file.endsWith("pyproject.toml") ? isTable(whole.tool) && whole.tool.tach : whole;
    return isTable(settings) ? translate(settings, files) : undefined;
  },
};

/** A dependency or a layer is its name, or a table that holds the name. */
function namesIn(value: unknown, key: string): string[] {
  return stringsIn([value].flat().map((item) => (isTable(item) ? item[key] : item)));
}

/** A `tach.domain.toml` configures its folder. Its names start there, unless they start with `//`. */
function domainModules({ others, read }: ProjectFiles, roots: readonly string[], excluded: readonly string[]): Table[] {
  const isExcluded = partsMatcher(excluded);
  return others.flatMap((path) => {
    const root = roots.find((each) => path.startsWith(each));
    if (root === undefined || !path.endsWith(`/${DOMAIN_FILE}`) || isExcluded(path)) return [];
    const domain = path.slice(root.length, -DOMAIN_FILE.length - 1).replaceAll("/", ".");
    const whole = (name: string): string =>
      name.startsWith("//") ? name.slice(2) : name === "<domain_root>" ? domain : `${domain}.${name}`;
    const settings: Table = parseToml(read(path) ?? "");
    const own = isTable(settings.root) ? [{ ...settings.root, path: "<domain_root>" }] : [];
    return [...own, ...[settings.modules].flat().filter(isTable)].map((module: Table) => {
      const keys = ["path", "paths", "depends_on", "cannot_depend_on", "visibility"].filter((key) => key in module);
      return { ...module, ...Object.fromEntries(keys.map((key) => [key, namesIn(module[key], "path").map(whole)])) };
    });
  });
}

function translate(settings: Table, files: ProjectFiles): Draft {
  const left: string[] = [];
  const roots = stringsIn(settings.source_roots ?? ".").map((root) => `${globFromRoot(root)}/`.replace(/^\.?\/$/, ""));
  const globs = new ModuleGlobs(files.sources, roots);
  const exclude = stringsIn(settings.exclude ?? DEFAULT_EXCLUDE);
  // For tach, `a.**` is `a` too.
  const expanded = (names: string[]): string[] =>
    [...new Set([...names, ...names.map((name) => name.replace(/\.\*\*$/, ""))])].flatMap((name) => globs.expand(name));
  const declared = [settings.modules, domainModules(files, roots, exclude)].flat().filter(isTable);
  const pathsOf = (module: Table): string[] => stringsIn(module.paths ?? module.path);
  const spelledOut = new Set(declared.flatMap(pathsOf));
  const modules = declared
    .flatMap((each) =>
      expanded(pathsOf(each)).flatMap((name): Module[] => {
        // A module's own entry wins over a pattern that matches it.
        if (spelledOut.has(name) && !pathsOf(each).includes(name)) return [];
        const glob = globs.within(name);
        if (glob === undefined) left.push(`The module ${name} is no folder or file of the project.`);
        return glob === undefined ? [] : [{ name, glob, settings: each }];
      }),
    )
    // A file belongs to the innermost module, and of a rule's patterns the last that matches decides.
    .sort((a, b) => a.name.split(".").length - b.name.split(".").length);
  const isInside = (inner: Module, outer: Module): boolean => inner.name.startsWith(`${outer.name}.`);
  const patternsOf = (chosen: readonly Module[]): string[] =>
    modules.flatMap((module) => {
      if (chosen.includes(module)) return module.glob;
      return chosen.some((outer) => isInside(module, outer)) ? `!${module.glob}` : [];
    });

  const layers = namesIn(settings.layers, "name");
  const closed = [settings.layers].flat().map((layer) => isTable(layer) && layer.closed === true);
  const mayUse = ({ name, settings: user }: Module, { name: used, settings: provider }: Module): boolean => {
    const lists = (list: unknown, module: string): boolean => expanded(namesIn(list, "path")).includes(module);
    if (name === used) return true;
    if (lists(user.cannot_depend_on, used)) return false;
    if (provider.visibility !== undefined && !lists(provider.visibility, name)) return false;
    const [own, other] = [user.layer, provider.layer].map((layer) => layers.indexOf(layer as string)) as [
      number,
      number,
    ];
    if (own >= 0 && other >= 0 && own !== other) {
      if (other < own || closed.slice(own + 1, other).includes(true)) return false;
      if (settings.layers_explicit_depends_on !== true) return true;
    }
    return user.depends_on === undefined || provider.utility === true || lists(user.depends_on, used);
  };

  const excluded = exclude.map((glob) => `!${glob}`);
  const rules = modules.flatMap((module) => {
    const forbidden = patternsOf(modules.filter((other) => !mayUse(module, other)));
    const outside = stringsIn(module.settings.cannot_depend_on_external);
    if (module.settings.depends_on_external !== undefined)
      left.push(`${module.name} lists the outside modules that it may use, and a rule can only forbid.`);
    if (module.settings.unchecked === true || forbidden.length + outside.length === 0) return [];
    return {
      name: `what ${module.name} depends on`,
      from: [...patternsOf([module]), ...excluded],
      forbid: [...forbidden, ...outside],
      include_type_only: settings.ignore_type_checking_imports === false ? undefined : false,
      edge_kind: "imports",
    };
  });
  if (settings.interfaces !== undefined)
    left.push("Interfaces expose names, and a rule's door is a file: see `only_through`.");
  if (settings.forbid_circular_dependencies === true)
    left.push("`forbid_circular_dependencies` judges the configuration. [checks.cycles] judges the imports.");
  if (settings.exact === true) left.push("`exact` reports dependencies that are not used, and rules do not.");
  left.push("`# tach-ignore` comments are not read. List such imports under `except`.");
  return { rules, left };
}
