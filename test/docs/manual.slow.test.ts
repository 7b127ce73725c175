import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { getOrCreate } from "../../src/model/collections";
import { assetPath } from "../../src/platform/assets";

const read = (path) => readFileSync(assetPath(path), "utf8");
const inDocs = readdirSync(assetPath("docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "CHANGELOG.md", ...inDocs.map((name) => `docs/${name}`)];
const manifest = JSON.parse(read("package.json"));

/** Each match in the manual that `isTrue` denies, with its page. */
function faults(pattern, isTrue) {
  const found = PAGES.flatMap((page) => [...read(page).matchAll(pattern)].map((match) => ({ page, match })));
  assert.ok(found.length > 0, `Nothing matches ${pattern}.`);
  return found.filter(({ page, match }) => !isTrue(match, page)).map(({ page, match }) => `${page}: ${match[0]}`);
}

function anchorsIn(path) {
  return [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

describe("the manual", () => {
  it("links only to files and headings that exist", () => {
    const broken = faults(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g, ([, file, anchor], page) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(assetPath(target)) && (!anchor || anchorsIn(target).includes(anchor));
    });
    assert.deepEqual(broken, []);
  });

  it("is all listed in the README", () => {
    assert.deepEqual(
      inDocs.filter((name) => !read("README.md").includes(`(docs/${name}`)),
      [],
    );
  });

  it("names only scripts, settings and editor commands that exist", () => {
    const { configuration, commands } = manifest.contributes;
    const names = [
      ...[configuration].flat().flatMap(({ properties }) => Object.keys(properties)),
      ...commands.map(({ command }) => command),
      "callweave.vsix",
      "callweave.cmd",
    ];
    assert.deepEqual(
      [
        ...faults(/npm run (?:-s )?([a-z][a-z0-9:-]*[a-z0-9])\b/g, ([, script]) => script in manifest.scripts),
        ...faults(/`(callweave\.[\w.]+)`/g, ([, name]) => names.some((each) => `${each}.`.startsWith(`${name}.`))),
        ...faults(/\*\*Callweave(?::| >) ([^*]+)\*\*/g, ([, shown]) =>
          commands.some(({ title }) => title === shown.replace(/\s+/g, " ")),
        ),
      ],
      [],
    );
  });

  it("shows only commands and flags that the command line has", () => {
    const helps = new Map();
    const helpOf = (command) =>
      getOrCreate(helps, command, () =>
        execFileSync(process.execPath, [assetPath("dist", "cli.js"), command, "--help"], { encoding: "utf8" }),
      );
    const wrong = faults(/(?<=^|`)callweave ([a-z][a-z-]+)([^`#\n]*)/gm, ([, command, rest]) => {
      const flags = rest.split(" -- ")[0].match(/(?<= )--[a-z][a-z-]*/g) ?? [];
      const words = helpOf(command).split(/[\s,|]+/);
      return words[2] === command && flags.every((flag) => words.includes(flag));
    });
    assert.deepEqual(wrong, []);
  }).timeout(300_000);
});
