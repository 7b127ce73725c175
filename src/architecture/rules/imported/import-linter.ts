import { parse as parseToml } from "smol-toml";
import { isTable } from "../../../config/settings";
import { ModuleGlobs } from "../../../languages/python/module-globs";
import { iniSections } from "../../../platform/ini";
import { type Draft, type OtherTool, type RuleDraft, stringsIn } from "./draft";

type Table = Record<string, unknown>;

export const importLinter: OtherTool = {
  name: "import-linter",
  files: ["setup.cfg", ".importlinter", "pyproject.toml"],
  translate(file, text, { sources }) {
    const settings = file.endsWith(".toml") ? fromToml(text) : fromIni(text);
    if (!settings) return undefined;
    const modules = new ModuleGlobs(sources);
    const draft: Draft = { rules: [], left: [] };
    for (const contract of settings.contracts) translateContract(contract, settings.options, modules, draft);
    return draft;
  },
};

function fromToml(text: string): { options: Table; contracts: Table[] } | undefined {
  const { tool } = parseToml(text);
  const options = isTable(tool) ? tool.importlinter : undefined;
  return isTable(options) ? { options, contracts: [options.contracts as unknown].flat().filter(isTable) } : undefined;
}

function fromIni(text: string): { options: Table; contracts: Table[] } | undefined {
  const sections = iniSections(text);
  const contracts = [...sections].flatMap(([name, table]) => (name.startsWith("importlinter:") ? [table] : []));
  return sections.has("importlinter") ? { options: sections.get("importlinter")!, contracts } : undefined;
}

function linesIn(value: unknown): string[] {
  return stringsIn(value).flatMap((text) => text.split("\n").flatMap((line) => line.trim() || []));
}

function isSet(value: unknown, fallback = false): boolean {
  return value === undefined ? fallback : value === true || linesIn(value)[0]?.toLowerCase() === "true";
}

function translateContract(contract: Table, options: Table, modules: ModuleGlobs, { rules, left }: Draft): void {
  const [name = "contract", type] = [linesIn(contract.name)[0], linesIn(contract.type)[0]];
  const roots = linesIn(options.root_packages ?? options.root_package);
  const isOwn = (module: string): boolean => roots.some((root) => `${module}.`.startsWith(`${root}.`));
  const globOf = (module: string, isPackage = isSet(contract.as_packages, true)): string[] => {
    if (!isOwn(module)) return [module];
    const glob = isPackage ? modules.within(module) : modules.itself(module);
    if (glob === undefined) left.push(`"${name}" names ${module}, which is not in the project.`);
    return glob === undefined ? [] : [glob];
  };
  const globsOf = (value: unknown): string[] => linesIn(value).flatMap((module) => globOf(module));
  const except = linesIn(contract.ignore_imports).flatMap((line) => {
    const ends = line.split("->").flatMap((end) => (/^\*+$/.test(end.trim()) ? "**" : globOf(end.trim(), false)));
    return ends.length === 2 ? ends.join(" -> ") : [];
  });
  const add = (rule: RuleDraft): void => {
    if (Object.values(rule).some((value) => Array.isArray(value) && value.length === 0)) return;
    const include_type_only = isSet(options.exclude_type_checking_imports) ? false : undefined;
    rules.push({ ...rule, include_type_only, edge_kind: "imports", except });
  };

  if (type === "forbidden") {
    const transitive = !isSet(contract.allow_indirect_imports) || undefined;
    add({ name, from: globsOf(contract.source_modules), forbid: globsOf(contract.forbidden_modules), transitive });
  } else if (type === "independence") {
    add({ name, independent: globsOf(contract.modules), transitive: true });
  } else if (type === "protected") {
    const forbid = globsOf(contract.protected_modules);
    const allowed = [...globsOf(contract.allowed_importers), ...forbid].map((glob) => `!${glob}`);
    add({ name, from: [...roots.flatMap((root) => globOf(root, true)), ...allowed], forbid });
  } else if (type === "layers") {
    if (isSet(contract.exhaustive)) left.push(`"${name}" is exhaustive, but a module in no layer is free here.`);
    const containers = linesIn(contract.containers).flatMap((container) => modules.expand(container));
    for (const prefix of containers.length > 0 ? containers.map((container) => `${container}.`) : [""]) {
      const globsIn = (layer: string): string[] =>
        layer.split(/[|:]/).flatMap((spelled) => {
          const module = prefix + spelled.replace(/[()\s]/g, "");
          return spelled.includes("(") ? (modules.within(module) ?? []) : globOf(module, true);
        });
      const above: string[] = [];
      for (const layer of linesIn(contract.layers)) {
        const [title, globs] = [`${name}: ${prefix}${layer}`, globsIn(layer)];
        add({ name: title, from: globs, forbid: [...above], transitive: true });
        if (layer.includes("|")) add({ name: `${title} stay apart`, independent: globs, transitive: true });
        above.push(...globs);
      }
    }
  } else {
    left.push(`"${name}" is a contract of the type ${type}, for which there is no rule.`);
  }
}
