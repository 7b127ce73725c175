import assert from "node:assert/strict";
import { extractFacts } from "../../src/languages/extract-facts";
import { dedent, resolveFiles } from "./resolve-files";

const EXPECTATION = /(?:#|\/\/|--) -> (.+)$/;
const MARKS = { exact: "", possible: "?", guess: "~" };

/**
 * Resolves inline files and checks each line that ends in a comment such as `# -> f, ?b.py::C.g`, which lists all its
 * call targets: `?` marks a possible one, and a name without `::` is in the same file. A line without targets is
 * `unresolved`, `external`, or `nothing` for either. Without a written call it is `no target` where a read or an operator
 * was extracted, and else `no site`. Guesses (`~`) count only on a line that lists
 * one, and `references` edges (`&`) and those on a channel (`callback:f`) likewise.
 */
export async function expectCalls(fixture: Record<string, string>): Promise<void> {
  const texts = Object.fromEntries(Object.entries(fixture).map(([path, text]) => [path, dedent(text)]));
  const [expected, actual]: [string[], string[]] = [[], []];
  for (const [path, { edges, doubts }] of await resolveFiles(texts)) {
    const { sites } = await extractFacts(path, texts[path]!);
    const shorten = (target: string) =>
      target.replace(new RegExp(`^([?~&]?|\\w+:)${path.replace(/\W/g, "\\$&")}::`), "$1");
    texts[path]!.split("\n").forEach((text, index) => {
      const wanted = EXPECTATION.exec(text)?.[1]!.trim().split(/,\s+/);
      if (!wanted) return;
      const line = index + 1;
      const asksFor = (mark: string) => wanted.some((target) => target.startsWith(mark));
      const targets = edges
        .filter((edge) => edge.line === line && (edge.kind === "calls" || (edge.kind === "references" && asksFor("&"))))
        .filter((edge) => edge.evidence !== "guess" || asksFor("~"))
        .filter((edge) => !edge.channel || wanted.some((target) => /^\w+:(?!:)/.test(target)))
        .map(({ kind, channel, evidence, to }) =>
          shorten((kind !== "calls" ? "&" : channel ? `${channel}:` : MARKS[evidence]) + to),
        );
      const kinds = sites.filter((site) => site.line === line).map(({ kind }) => kind);
      const isWritten = kinds.includes("call") || kinds.includes("construct");
      const isUnresolved = doubts.some((site) => site.line === line && site.use === "unresolved");
      const outside = wanted[0] === "nothing" ? "nothing" : isUnresolved ? "unresolved" : "external";
      const ending = isWritten ? outside : kinds.length > 0 ? "no target" : "no site";
      const describe = (items: string[]) => `${path}:${line} ${[...new Set(items)].sort().join(", ")}`;
      expected.push(describe(wanted.map(shorten)));
      actual.push(describe(targets.length > 0 ? targets : [ending]));
    });
  }
  assert.notEqual(expected.length, 0, "the fixture expects nothing");
  assert.deepEqual(actual, expected);
}
