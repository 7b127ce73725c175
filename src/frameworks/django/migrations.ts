/** Replays an application's migrations far enough to know each model's columns. */
import { posix } from "node:path";
import { getOrCreate } from "../../model/collections";
import type { Expr, Site } from "../../model/facts";
import type { Column, Migrations, ReadFile } from "../migrations";

const FLAGS = ["null", "unique", "primary_key"];
type Tables = Map<string, Map<string, Column>>;

export const djangoMigrations: Migrations = {
  command: "manage.py makemigrations",
  isMigration: (path) => /(?:^|\/)migrations\/\d[^/]*\.py$/.test(path),
  serves: (migration, modelFile) =>
    posix.dirname(posix.dirname(migration)) === posix.dirname(modelFile.replace(/(^|\/)models\/.*$/, "$1models")),
  columnOf: (made, file, spell) =>
    /^django\.(?:.*\.)?(?:models|postgres\.fields)\.(?:\w+Field|ForeignKey)$/.test(spell(made.callee) ?? "")
      ? columnOf(made, file)
      : undefined,
  replay(files) {
    const tables: Tables = new Map();
    // Once its originals are replayed, a squashed migration has nothing to add.
    const isSquashed = ({ facts }: ReadFile): boolean => facts.declarations.some(({ name }) => name === "replaces");
    const numberOf = ({ path }: ReadFile): number => parseInt(posix.basename(path));
    const inOrder = files.toSorted(
      (a, b) => numberOf(a) - numberOf(b) || Number(isSquashed(b)) - Number(isSquashed(a)),
    );
    for (const file of inOrder) for (const site of file.facts.sites) apply(site, file, tables);
    return (model, field) => {
      const table = tables.get(model.toLowerCase());
      return table && (table.get(field) ?? null);
    };
  },
};

function argument({ args = [] }: Site, position: number, name: string): Expr | undefined {
  return (args.find((each) => each.name === name) ?? args.filter((each) => !each.name)[position])?.value;
}

function itemsOf(list: Expr | undefined): Expr[] {
  const items = list?.op === "collection" || list?.op === "external" ? (list.items ?? []) : [];
  return items.flatMap(({ value }) => (value.op === "union" ? value.of : value));
}

function textOf(value: Expr | undefined): string {
  return (value?.op === "external" && value.text) || "";
}

function apply(site: Site, file: ReadFile, tables: Tables): void {
  const text = (position: number, name: string): string => textOf(argument(site, position, name));
  const column = (made: Expr | undefined): Column =>
    made?.op === "result" ? columnOf(file.facts.sites[made.site]!, file) : {};
  const table = tables.get(text(0, "model_name").toLowerCase());
  switch (site.name) {
    case "CreateModel": {
      const made = getOrCreate(tables, text(0, "name").toLowerCase(), () => new Map<string, Column>());
      for (const [name, field] of itemsOf(argument(site, 1, "fields")).map(itemsOf))
        made.set(textOf(name), column(field));
      return;
    }
    case "DeleteModel":
      return void tables.delete(text(0, "name").toLowerCase());
    case "RenameModel":
      return rename(tables, text(0, "old_name").toLowerCase(), text(1, "new_name").toLowerCase());
    case "AddField":
    case "AlterField":
      return void table?.set(text(1, "name"), column(argument(site, 2, "field")));
    case "RemoveField":
      return void table?.delete(text(1, "name"));
    case "RenameField":
      return table && rename(table, text(1, "old_name"), text(2, "new_name"));
  }
}

function rename<T>(map: Map<string, T>, from: string, to: string): void {
  const value = map.get(from);
  if (value !== undefined && map.delete(from)) map.set(to, value);
}

function columnOf({ name: type, args = [] }: Site, { lines }: ReadFile): Column {
  const column: Column = { type };
  if (args.some(({ spread }) => spread)) return column;
  for (const flag of FLAGS) {
    const value = args.find(({ name }) => name === flag)?.value;
    column[flag] = !value ? "false" : value.op === "external" ? value.flag?.toString() : undefined;
  }
  const at = args.find(({ name }) => name === "max_length")?.at;
  column.max_length = at && /^\w+\s*=\s*(\d+)\s*(?:[,)]|$)/.exec(lines[at.line - 1]!.slice(at.column))?.[1];
  return column;
}
