/** Edits of models' fields, with a migration and without. The judge works on a copy of the project. */
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import ts from "typescript";
import type { Seed } from "./typescript-seeds";

const FIELD = /^ {4}(\w+) = models\.(?:\w+Field|ForeignKey)\(.*\)\n/gm;
const MAX_JUDGING_MS = 300_000;

export function djangoSeeds(root: string, python: string, scratch: string): Seed[] {
  const copy = join(scratch, "copy");
  cpSync(root, copy, { recursive: true, filter: (path) => basename(path) !== ".git" });
  const manage = (...args: string[]): SpawnSyncReturns<string> =>
    spawnSync(python, ["-B", "manage.py", ...args], { cwd: copy, encoding: "utf8", timeout: MAX_JUDGING_MS });
  const CHECK = ["makemigrations", "--check", "--dry-run", "--noinput", "--skip-checks"];
  const clean = manage(...CHECK);
  if (clean.status !== 0)
    throw new Error(`The migrations of ${root} are not up to date: ${clean.stdout}${clean.stderr}`);

  /** It breaks if the command fails and names the field. */
  const seed = (kind: string, title: string, name: string, edits: Seed["edits"], command: string[]): Seed => ({
    kind,
    title,
    edits,
    isBreaking() {
      for (const { path, after } of edits) writeFileSync(join(copy, path), after);
      const { status, stdout, stderr } = manage(...command);
      for (const { path, before } of edits) {
        if (before === "") rmSync(join(copy, path));
        else writeFileSync(join(copy, path), before);
      }
      return status === 1 && (stdout + stderr).includes(name);
    },
  });

  const files = ts.sys.readDirectory(copy, [".py"]).map((file) => posix.relative(copy.replaceAll("\\", "/"), file));
  return files
    .filter((path) => path.endsWith("/models.py"))
    .flatMap((path) => {
      const before = readFileSync(join(copy, path), "utf8");
      const folder = `${posix.dirname(path)}/migrations`;
      const last = files
        .filter((each) => posix.dirname(each) === folder && /^\d/.test(posix.basename(each)))
        .sort()
        .at(-1);
      if (!last) return [];
      return [...before.matchAll(FIELD)].flatMap(({ 0: line, 1: name = "", index }) => {
        const model = [...before.slice(0, index).matchAll(/^class (\w+)/gm)].at(-1)![1]!;
        const edit = (text: string): Seed["edits"][number] => ({
          path,
          before,
          after: before.slice(0, index) + text + before.slice(index + line.length),
        });
        const renamed = edit(line.replace(name, "seeded"));
        const migration = [
          "from django.db import migrations",
          "class Migration(migrations.Migration):",
          `    dependencies = [("${posix.basename(posix.dirname(path))}", "${posix.basename(last, ".py")}")]`,
          `    operations = [migrations.RenameField("${model}", "${name}", "seeded")]\n`,
        ].join("\n");
        const both = [renamed, { path: `${folder}/9999_seeded.py`, before: "", after: migration }];
        const unmigrated = (how: string, named: string, text: string): Seed[] =>
          text === line ? [] : [seed("no migration", `${how} ${model}.${name}`, named, [edit(text)], CHECK)];
        return [
          seed("renamed field", `rename ${model}.${name}`, name, both, ["test", "--failfast", "--noinput"]),
          ...unmigrated("add after", "seeded", `${line}    seeded = models.IntegerField(null=True)\n`),
          ...unmigrated("remove", name, ""),
          ...unmigrated("shorten", name, line.replace(/max_length=\d+/, "max_length=7")),
        ];
      });
    });
}
