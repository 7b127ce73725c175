/** A field of a stored model that the change adds, removes or alters, where the migrations leave the column as it was. */
import type { Column, Migrations, ReadFile } from "../frameworks/migrations";
import { MIGRATIONS } from "../frameworks/registry";
import { getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { Change } from "./change";
import { breakage, type GraphFinding } from "./finding";
import type { Side } from "./source-view";

type Stored = ReturnType<Migrations["replay"]>;

export async function unmigrated(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  for (const migrations of MIGRATIONS) {
    const judge = new Judge(change, migrations);
    if (judge.paths.length === 0) continue;
    for (const { change: how, before, after } of change.symbols) {
      // A renamed field is one column gone and another new.
      const pairs =
        how === "modified" || before?.name === after?.name ? [[before, after]] : [[undefined, after], [before]];
      for (const [old, now] of pairs) {
        const finding = await judge.field(old, now);
        if (!finding) continue;
        findings.push(finding);
        break;
      }
    }
  }
  return findings;
}

class Judge {
  readonly paths: string[];
  private readonly replays = new Map<string, Promise<Stored>>();

  constructor(
    private readonly change: Change,
    private readonly migrations: Migrations,
  ) {
    this.paths = change.after.graph.files().flatMap(({ path }) => (migrations.isMigration(path) ? path : []));
  }

  async field(old: GraphSymbol | undefined, now: GraphSymbol | undefined): Promise<GraphFinding | undefined> {
    const { change, migrations } = this;
    const field = now ?? old;
    if (field?.kind !== "variable" || field.parent === field.file) return undefined;
    const [was, is] = [await this.columnOf(change.before, old), await this.columnOf(change.after, now)];
    const owner = change.after.graph.symbol(now ? now.parent! : change.idAfter(old!.parent!));
    if ((!was && !is) || !owner || change.after.graph.file(owner.file)!.isTest) return undefined;
    const isNamed = change.files.some(
      ({ path, after }) => migrations.isMigration(path) && new RegExp(`\\b${field.name}\\b`).test(after ?? ""),
    );
    if (isNamed || (!is && now) || (!now && this.isInherited(owner, field.name))) return undefined;
    for (const model of await this.tablesOf(owner)) {
      const column = (await this.storedFor(model.file))(model.name, field.name);
      const name = `\`${model.name}.${field.name}\``;
      const report = (what: string, doubt?: string): GraphFinding => {
        const message = `${name} ${what}. Run \`${migrations.command}\`.`;
        return breakage("migration", { file: owner.file, line: (now ?? owner).line, message, evidence: [] }, doubt);
      };
      if (is && column === null && !was) return report("has no column, since no migration adds it");
      if (column === null || (is && !was)) continue;
      if (!is) {
        const isPlain =
          column &&
          !change.after.graph.symbol(owner.id)?.signature?.includes(",") &&
          owner.signature === change.before.graph.symbol(old!.parent!)?.signature;
        return report(
          "is gone, and no migration removes its column",
          isPlain ? undefined : "the column may be meant to stay",
        );
      }
      const altered = column ? differences(column, is).filter((each) => !differences(column, was!).includes(each)) : [];
      if (altered.length > 0) return report(`has another ${altered.join(" and ")} than the migrations give its column`);
      if (
        old!.hash !== now!.hash &&
        (await this.codeOf(change.before, old!)) !== (await this.codeOf(change.after, now!))
      )
        return report("has changed, and no migration has", "the database may not care about that");
    }
    return undefined;
  }

  /** The class, or where it has no table the subclasses that have its columns in theirs. */
  private async tablesOf(owner: GraphSymbol): Promise<GraphSymbol[]> {
    const { after } = this.change;
    const hasTable = async (model: GraphSymbol): Promise<boolean> => {
      if (after.graph.symbol(`${model.id}.Meta.managed`) || after.graph.symbol(`${model.id}.Meta.abstract`))
        return false;
      const stored = await this.storedFor(model.file);
      for (const id of after.closure([model.id], "inherits", "up")) {
        const members = after.graph.symbolsIn(after.graph.symbol(id)!.file).filter(({ parent }) => parent === id);
        for (const member of members) {
          const column = (await this.columnOf(after, member)) && stored(model.name, member.name);
          if (column) return true;
        }
      }
      const name = after.graph.symbol(`${model.id}.__tablename__`)?.signature?.match(/["'](\w+)["']/)?.[1];
      return name === undefined ? Boolean(stored(model.name, "id")) : stored(model.name, name) !== null;
    };
    if (await hasTable(owner)) return [owner];
    const tables: GraphSymbol[] = [];
    for (const id of after.closure([owner.id], "inherits", "down")) {
      const model = after.graph.symbol(id)!;
      const isDirect = after.graph.edgesFrom(id, "inherits").every(({ to }) => !tables.some((each) => each.id === to));
      if (id !== owner.id && isDirect && (await hasTable(model))) tables.push(model);
    }
    return tables;
  }

  private isInherited(owner: GraphSymbol, name: string): boolean {
    const { after } = this.change;
    const family = [...after.closure([owner.id], "inherits", "up"), ...after.closure([owner.id], "inherits", "down")];
    return family.some((id) => after.graph.symbol(`${id}.${name}`)?.kind === "variable");
  }

  private async columnOf(side: Side, field: GraphSymbol | undefined): Promise<Column | undefined> {
    if (field?.kind !== "variable") return undefined;
    const view = await side.viewOf(field.id);
    const [made] = view.declarationOf(field.id)?.values ?? [];
    if (made?.op !== "result") return undefined;
    return this.migrations.columnOf(view.facts.sites[made.site]!, await read(side, field.file), (expr) =>
      view.spell(expr),
    );
  }

  /** What follows the name and its annotation, without layout. */
  private async codeOf(side: Side, { file, startLine, endLine }: GraphSymbol): Promise<string> {
    const code = (await read(side, file)).lines.slice(startLine - 1, endLine).join("");
    return code.slice(code.indexOf("=")).replace(/[\s,"']/g, "");
  }

  private storedFor(modelFile: string): Promise<Stored> {
    const paths = this.paths.filter((path) => this.migrations.serves(path, modelFile));
    return getOrCreate(this.replays, paths.join(), async () => {
      const files: ReadFile[] = [];
      for (const path of paths) if (await this.change.after.view(path)) files.push(await read(this.change.after, path));
      return this.migrations.replay(files);
    });
  }
}

async function read(side: Side, path: string): Promise<ReadFile> {
  return { path, facts: (await side.viewOf(path)).facts, lines: side.linesOf(path) };
}

function differences(a: Column, b: Column): string[] {
  return Object.keys(a).filter((key) => a[key] !== undefined && b[key] !== undefined && a[key] !== b[key]);
}
