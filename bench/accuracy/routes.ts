/**
 * Scores `callweave routes` against what the running framework lists, and prints the table of docs/frameworks.md.
 * `TRUTH SOURCES` pairs add other projects: see `record_routes.py`.
 */
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import type { EntryPoint } from "../../src/model/wiring";
import { outputOf } from "../support/scores";
import { APPLICATIONS, fromFolder, type Subject, withIndexed } from "./subjects";

function share(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
}

/** A route counts when its whole path is right, and the name of its view is that of the handler or of the handler's class. */
async function score(subject: Subject, truthFile: string, listsMisses: boolean): Promise<string> {
  const truth = JSON.parse(readFileSync(truthFile, "utf8")) as [path: string, view: string][];
  const listed = await withIndexed(subject, [], ({ root, store }) => {
    const command = ["dist/cli.js", "--root", root, "--store", store, "routes", "--kind", "route", "--json"];
    const entries: EntryPoint[] = [];
    for (let more = true; more;) {
      const page = JSON.parse(outputOf([...command, "--offset", String(entries.length)])) as {
        data: EntryPoint[];
        meta: { total: number };
      };
      more = entries.push(...page.data) < page.meta.total;
    }
    return entries;
  });
  const routes = new Map(
    listed.map(({ path, handler }) => {
      const route = { path: path!.replace(/\{\w+\}/g, "{}"), names: handler.split("::").at(-1)!.split(/[.#]/) };
      return [`${route.path} ${handler}`, route];
    }),
  );
  const agree = ([path, view]: [string, string], route: { path: string; names: string[] }): boolean =>
    path === route.path && route.names.includes(view);
  const missed = truth.filter((each) => ![...routes.values()].some((route) => agree(each, route)));
  const wrong = [...routes].filter(([, route]) => !truth.some((each) => agree(each, route)));
  if (listsMisses) {
    for (const each of missed) console.error(`missed ${each.join(" ")}`);
    for (const [name] of wrong) console.error(`wrong  ${name}`);
  }
  return `| ${subject.name} | ${share(truth.length - missed.length, truth.length)} | ${share(routes.size - wrong.length, routes.size)} |`;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { misses: { type: "boolean", default: false } },
    allowPositionals: true,
  });
  const subjects =
    positionals.length > 0
      ? []
      : APPLICATIONS.map((each): [Subject, string] => [each, join(dirname(each.truth), `${each.name}.routes.json`)]);
  for (let at = 0; at + 1 < positionals.length; at += 2) {
    const truth = positionals[at]!;
    subjects.push([{ ...fromFolder(truth, positionals[at + 1]!), name: basename(truth, ".routes.json") }, truth]);
  }
  console.log("| | routes found | precision |\n| --- | --- | --- |");
  for (const [subject, truth] of subjects) console.log(await score(subject, truth, values.misses));
}

void main();
