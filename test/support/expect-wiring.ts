import assert from "node:assert/strict";
import { link } from "../../src/frameworks/linker/link";
import { dedent, resolveFiles } from "./resolve-files";

const EXPECTATION = /(?:#|\/\/|--|\{\/\*) => (.+?)(?: \*\/\})?$/;

/**
 * Resolves and links inline files. `entries` must be all their entry points: `GET /orders/{id} -> views.py::show`, or
 * `task mail.send -> tasks.py::send`, with `in place` for a route that handles itself, and then its middleware, as in
 * `[auth.py::check, flask_login.login_required]`.
 *
 * A line that ends in a comment such as `# => http:GET /orders/{id}, injection:deps.py::user` lists all the edges
 * that frameworks give that line, or `nothing`. A route is named by its title, and a symbol of the same file without its
 * path. `?` before the channel marks an edge that is only possible, and `&` a reference.
 */
export async function expectWiring(fixture: Record<string, string>, entries?: string[]): Promise<void> {
  const texts = Object.fromEntries(Object.entries(fixture).map(([path, text]) => [path, dedent(text)]));
  const resolved = [...(await resolveFiles(texts))];
  const links = link(new Map(resolved.flatMap(([path, { wiring }]) => (wiring ? [[path, wiring] as const] : []))));
  if (entries) {
    const found = links.entries.map(({ id, kind, method, path, name, handler, through = [] }) => {
      const title = path ? `${kind === "page" ? kind : method} ${path}` : [kind, name].filter(Boolean).join(" ");
      const target = path && handler === id ? "in place" : handler;
      return `${title} -> ${target}${through.length > 0 ? ` [${through.join(", ")}]` : ""}`;
    });
    assert.deepEqual(found.sort(), entries.toSorted());
  }

  const titles = new Map(links.symbols.map(({ id, name }) => [id, name]));
  const [expected, actual]: [string[], string[]] = [[], []];
  for (const [path, text] of Object.entries(texts)) {
    text.split("\n").forEach((code, index) => {
      const wanted = EXPECTATION.exec(code)?.[1]!.trim().split(/,\s+/);
      if (!wanted) return;
      const targets = links.edges
        .filter(({ from, line }) => line === index + 1 && (from === path || from.startsWith(`${path}::`)))
        .map(({ kind, channel, evidence, to }) => {
          const marks = (kind === "references" ? "&" : "") + (evidence === "exact" ? "" : "?");
          return `${marks}${channel ? `${channel}:` : ""}${titles.get(to) ?? to.replace(`${path}::`, "")}`;
        });
      const describe = (items: string[]) => `${path}:${index + 1} ${[...new Set(items)].sort().join(", ")}`;
      expected.push(describe(wanted));
      actual.push(describe(targets.length > 0 ? targets : ["nothing"]));
    });
  }
  assert.ok(entries || expected.length > 0, "the fixture expects nothing");
  assert.deepEqual(actual, expected);
}
