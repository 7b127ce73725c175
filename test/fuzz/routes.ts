import assert from "node:assert/strict";
import fc from "fast-check";
import { UrlIndex } from "../../src/frameworks/linker/url-index";
import { pathOfSteps } from "../../src/frameworks/support/file-routes";
import { fromAngles, fromBraces, fromColons } from "../../src/frameworks/support/paths";
import { pathsOfRegex } from "../../src/frameworks/support/regex-paths";
import { type Targets, textsOf, words } from "./target";

const LONGEST = 2000;
const PATTERN = words(
  String.raw`/ /a a é . - \ { } {a} {a*} < > <int:a> : :a * ** + ? ( ) [ ] [... (?: (?P<a> (?= | ^ $ \d .* {1,2}`,
);
const SEGMENTS = [...words("/a /b / /{a} /{a*} /{a}.{b} /a{a} ? http:// localhost"), "/\0", "\0"];

const SPELLINGS: Record<string, (pattern: string) => string | string[]> = {
  fromAngles,
  fromBraces,
  fromColons,
  pathsOfRegex,
  pathOfSteps: (path) => pathOfSteps(path.split("/")),
};

const spelling = (toPaths: (pattern: string) => string | string[]) => ({
  inputs: textsOf(PATTERN, LONGEST),
  read(pattern: string) {
    const paths = [toPaths(pattern)].flat();
    assert.ok(paths.every((path) => path.length <= 10 * (pattern.length + 1)));
    new UrlIndex(paths.map((path) => ({ method: "GET", path }))).find("GET", "/a/é/a.a", () => true);
  },
});

export const routes: Targets = () => ({
  ...Object.fromEntries(Object.entries(SPELLINGS).map(([name, toPaths]) => [name, spelling(toPaths)])),
  "a URL among routes": {
    inputs: fc.array(textsOf(SEGMENTS, LONGEST), { minLength: 2, maxLength: 4 }).map((lines) => lines.join("\n")),
    read(lines) {
      const [url, ...paths] = lines.split("\n");
      const served = paths.map((path) => ({ method: "GET", path }));
      const found = new UrlIndex(served).find("GET", url!, () => true, true)?.routes ?? [];
      assert.ok(found.every((route) => served.includes(route)));
    },
  },
});
