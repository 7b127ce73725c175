/**
 * Scores the routes that Callweave lists, or with `--peer` CodeGraph, against what the running framework lists.
 * `TRUTH SOURCES` pairs name other projects: see `record_routes.py`.
 */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import initSqlJs from "sql.js";
import { openEngine } from "../../src/engine/engine";
import { peerOn } from "../speed/contenders";
import { measure } from "../speed/measure";
import { totalShare } from "../support/scores";
import { APPLICATIONS, fromFolder, type Subject } from "./subjects";

interface Listed {
  path: string;
  /** Its id, or the names of what the route leads to. */
  handler: string;
}

const PEER_ROUTES = `
  SELECT route.name, (SELECT group_concat(nodes.name, '.') FROM edges JOIN nodes ON nodes.id = target WHERE source = route.id)
  FROM nodes route WHERE route.kind = 'route'`;

async function ownRoutes(root: string, store: string): Promise<Listed[]> {
  const engine = await openEngine({ root, store });
  await engine.refresh();
  const { graph } = engine.project;
  const routes = graph.entryPoints().filter(({ kind, file }) => kind === "route" && !graph.file(file)!.isTest);
  await engine.close();
  return routes.map(({ path, handler }) => ({ path: path!, handler }));
}

async function peerRoutes(root: string): Promise<Listed[]> {
  await measure(peerOn(root).index);
  const database = new (await initSqlJs()).Database(readFileSync(join(root, ".codegraph", "codegraph.db")));
  const rows = (database.exec(PEER_ROUTES)[0]?.values ?? []) as [title: string, handler: string | null][];
  database.close();
  return rows.map(([title, handler]) => ({ path: title.replace(/^(?:[A-Z]+ )?\/?/, "/"), handler: handler ?? "" }));
}

/** A route counts when its whole path is right, and the name of its view is that of the handler or of the handler's class. */
function score(listed: Listed[], truthFile: string, listsMisses: boolean): string[] {
  const truth = JSON.parse(readFileSync(truthFile, "utf8")) as [path: string, view: string][];
  const plain = listed.map(({ path, handler }) => ({ path: path.replace(/\{\w[^}]*\}|<[^>]+>/g, "{}"), handler }));
  const routes = [...new Map(plain.map((route) => [`${route.path} ${route.handler}`, route])).values()];
  const agree = ([path, view]: [string, string], route: Listed): boolean =>
    path === route.path && route.handler.split("::").at(-1)!.split(/[.#]/).includes(view);
  const missed = truth.filter((each) => !routes.some((route) => agree(each, route)));
  const wrong = routes.filter((route) => !truth.some((each) => agree(each, route)));
  if (listsMisses) {
    for (const each of missed) console.error(`missed ${each.join(" ")}`);
    for (const { path, handler } of wrong) console.error(`wrong  ${path} ${handler}`);
  }
  return [
    totalShare([{ hits: truth.length - missed.length, of: truth.length }]),
    totalShare([{ hits: routes.length - wrong.length, of: routes.length }]),
  ];
}

async function main(): Promise<void> {
  const flag = { type: "boolean", default: false } as const;
  const { values, positionals } = parseArgs({ options: { misses: flag, peer: flag }, allowPositionals: true });
  const subjects = (positionals.length > 0 ? [] : APPLICATIONS).map((each): [Subject, string] => [
    each,
    join(dirname(each.truth), `${each.name}.routes.json`),
  ]);
  for (let at = 0; at + 1 < positionals.length; at += 2)
    subjects.push([fromFolder(positionals[at]!, positionals[at + 1]!), positionals[at]!]);
  console.log("| | routes found | precision |\n| --- | --- | --- |");
  for (const [subject, truth] of subjects) {
    const scratch = mkdtempSync(join(tmpdir(), "callweave-routes-"));
    try {
      const root = join(scratch, "project");
      subject.copyTo(root);
      const listed = await (values.peer ? peerRoutes(root) : ownRoutes(root, join(scratch, "store")));
      console.log(`| ${basename(truth, ".routes.json")} | ${score(listed, truth, values.misses).join(" | ")} |`);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}

void main();
