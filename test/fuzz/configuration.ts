import assert from "node:assert/strict";
import fc from "fast-check";
import { globsOfRegex } from "../../src/architecture/rules/imported/regex-globs";
import { parseDiff } from "../../src/changes/input/parse-diff";
import { globMatcher } from "../../src/config/globs";
import { keepInsertion } from "../../src/config/keep-edit";
import { parseConfig } from "../../src/config/load-config";
import { moduleMatcher, partsMatcher } from "../../src/config/patterns";
import { tomlString } from "../../src/config/write-toml";
import { Exclusions } from "../../src/indexing/exclusions";
import { CallweaveError } from "../../src/model/errors";
import { iniSections } from "../../src/platform/ini";
import { invocationsIn } from "../../src/runners/scripts/package-scripts";
import { bindStatement } from "../../src/sql/statement";
import { type Targets, textsOf, words } from "./target";

const LONGEST = 50_000;
const SPACES = [" ", "\n", "\r\n", "\t"];
const TOML = [...words(`[ ] [[ ]] { } = , . " ' """ ''' # \\ a 1 true é checks keep a= a. {a= [a] [[a]]`), ...SPACES];
const TABLES = words(
  "project limits review checks checks.cycles checks.layering checks.dead_code checks.hubs [checks.rules] a",
);
const KEYS = words(
  "name exclude keep layers enabled severity scope baseline max_file_bytes from to except forbid package a.b __proto__",
);
const VALUES = words(
  `1 -1 1e400 nan true "" "a" "**" 1979-05-27 [] [[]] ["a"] ["!",""] [1] {} {a=1} [{name="a",patterns=["a"]}] 9007199254740993`,
);
const GLOB = words(String.raw`* ** ? / a *a . \ ! { } , .. 1 99999 ( ) | +( *( !( @( [ ] [^ - [:alpha:] é`);
const PATHS = [`${"a".repeat(60)}.py`, `${"a/".repeat(15)}é.ts`];

const setting = fc.tuple(fc.constantFrom(...KEYS), fc.constantFrom(...VALUES)).map((pair) => pair.join(" = "));
const table = fc
  .tuple(fc.constantFrom(...TABLES), fc.uniqueArray(setting, { maxLength: 6, selector: (line) => line.split(" ")[0] }))
  .map(([name, lines]) => [`[${name}]`, ...lines].join("\n"));

function readConfiguration(toml: string): void {
  const { problems } = parseConfig(toml, "a.toml");
  const lines = toml.split("\n").length;
  assert.ok(problems.every(({ line }) => line >= 1 && line <= lines));
  keepInsertion(toml, "a");
}

const orRefused = (read: (text: string) => unknown) => (text: string) => {
  try {
    read(text);
  } catch (error) {
    if (!(error instanceof CallweaveError)) throw error;
  }
};

export const configuration: Targets = () => ({
  "any text as .callweave.toml": { inputs: textsOf(TOML, LONGEST), read: readConfiguration },
  "any values in .callweave.toml": {
    inputs: fc.array(table, { maxLength: 3 }).map((tables) => tables.join("\n")),
    read: readConfiguration,
  },
  "a glob that the configuration accepts": {
    inputs: fc.oneof(textsOf(GLOB, 200), textsOf(words("*a a ? {a,*} (a+) +( *( ) + b"), 30)),
    read(glob) {
      const { exclude } = parseConfig(`project.exclude = [${tomlString(glob)}]`, "a.toml").config.project;
      for (const path of PATHS) {
        new Exclusions(exclude).exclude(path);
        partsMatcher(exclude)(path);
        for (const each of exclude) void [globMatcher(each)(path), moduleMatcher(each)({ specifier: path })];
      }
    },
  },
  "an INI file": { inputs: textsOf([...words("[ ] [a] = : # ; a"), ...SPACES], LONGEST), read: iniSections },
  "another tool's regular expression": {
    inputs: textsOf(words(String.raw`^ $ ( ) (?: | a / . .* [^/]+ [ab] ? + \ {2}`), 2000),
    read: globsOfRegex,
  },
  "a package's script": {
    inputs: textsOf(
      [...words(`npm run test unit jest node --test && ; | " ' \\ $ \${ A=1 * -- c8`), " ", " ", " "],
      5000,
    ),
    read: (test) => void invocationsIn({ scripts: { test, unit: test } }),
  },
  "a diff": {
    inputs: textsOf(
      [
        ...SPACES,
        "diff --git a/a b/a\n",
        "--- a/a\n",
        "+++ b/a\n",
        "@@ -1 +1 @@\n",
        "@@ -1,99 +0,0 @@\n",
        "\r",
        ...words('+ - \\ " a'),
      ],
      LONGEST,
    ),
    read: orRefused(parseDiff),
  },
  "an SQL statement": {
    inputs: textsOf([...words("select with ' \" ` [ ] /* */ -- ; :a $a ? ( ) a"), ...SPACES], LONGEST),
    read: orRefused((query) => bindStatement(query, { a: 1 }, "a")),
  },
});
