/** What Python's packaging starts: the scripts and plugins of `pyproject.toml`, and a package's `__main__.py`. */
import { parse } from "smol-toml";
import type { Framework } from "../framework";
import { dottedNamesOf } from "../support/python";

interface Declared {
  kind: "main" | "hook";
  name: string;
  module: string;
  attribute: string[];
}

type Table = Record<string, unknown>;

export const pythonScripts: Framework = {
  name: "python",
  family: "python",
  file(module, wire) {
    if (module.name === "__main__" || module.isScript) wire.entry("main", module);
    for (const [path, text] of wire.manifestsNamed("pyproject.toml")) {
      if (!module.file.startsWith(path.slice(0, -"pyproject.toml".length))) continue;
      const declared = declaredIn(text);
      const names = declared.length > 0 ? dottedNamesOf(module.file) : [];
      for (const { kind, name, attribute } of declared.filter((each) => names.includes(each.module)))
        wire.entry(
          kind,
          attribute.reduce((owner, part) => owner.get(part), module),
          name,
        );
    }
  },
};

/** Each file of a package asks about the same few manifests. */
const recent = new Map<string, Declared[]>();
const MAX_RECENT = 16;

function declaredIn(text: string): Declared[] {
  if (recent.size > MAX_RECENT) recent.clear();
  if (!recent.has(text)) recent.set(text, read(text));
  return recent.get(text)!;
}

function read(text: string): Declared[] {
  let manifest: Table;
  try {
    manifest = parse(text);
  } catch {
    // Half-written, it declares nothing.
    return [];
  }
  const [project, poetry] = [tableOf(manifest.project), tableOf(tableOf(manifest.tool).poetry)];
  const plugins = [project["entry-points"], poetry.plugins].flatMap((groups) => Object.values(tableOf(groups)));
  return [
    ...[project.scripts, project["gui-scripts"], poetry.scripts].flatMap((table) => entriesOf("main", table)),
    ...plugins.flatMap((table) => entriesOf("hook", table)),
  ];
}

function entriesOf(kind: Declared["kind"], table: unknown): Declared[] {
  return Object.entries(tableOf(table)).flatMap(([name, reference]) => {
    const [, module, attribute] =
      /^\s*([\w.]+)\s*(?::\s*([\w.]+))?/.exec(typeof reference === "string" ? reference : "") ?? [];
    return module ? { kind, name, module, attribute: attribute?.split(".") ?? [] } : [];
  });
}

function tableOf(value: unknown): Table {
  return typeof value === "object" && value !== null ? (value as Table) : {};
}
