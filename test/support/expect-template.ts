import assert from "node:assert/strict";
import { link } from "../../src/frameworks/linker/link";
import { dedent, resolveFiles } from "./resolve-files";

/**
 * Checks all the edges of templates and to them, each as `line:text -> target`. The text is the word at the edge's column,
 * and `?` marks an edge that is only possible.
 */
export async function expectTemplateEdges(fixture: Record<string, string>, expected: Record<string, string[]>) {
  const texts = Object.fromEntries(Object.entries(fixture).map(([path, text]) => [path, dedent(text)]));
  const resolved = [...(await resolveFiles(texts))];
  const links = link(new Map(resolved.flatMap(([path, { wiring }]) => (wiring ? [[path, wiring] as const] : []))));
  const actual: Record<string, string[]> = {};
  const edges = [...resolved.flatMap(([, each]) => each.edges), ...links.edges];
  for (const { from, to, line, column, channel, evidence } of edges.sort(
    (a, b) => a.line - b.line || a.column - b.column,
  )) {
    if (channel !== "template" && channel !== "route-name") continue;
    const word = /[\w./-]+/
      .exec(texts[from.split("::")[0]].split("\n")[line - 1].slice(column))?.[0]
      .replace(/\.(?!html).*/, "");
    (actual[from] ??= []).push(`${line}:${word} -> ${evidence === "exact" ? "" : "?"}${to}`);
  }
  assert.deepEqual(actual, expected);
}
