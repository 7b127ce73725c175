// Writes the README's list of languages, frameworks and runners: npx tsx test/docs/supported.ts
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FRAMEWORKS } from "../../src/frameworks/registry";
import { LANGUAGES } from "../../src/languages/registry";
import { groupBy } from "../../src/model/collections";
import { BUILD_TOOLS } from "../../src/runners/build-tools";
import { describeSuite, RUNNER_NAMES } from "../../src/runners/runner-names";

export const README = join(__dirname, "..", "..", "README.md");
const LIST = /(?<=<!-- supported -->\n)[^]*(?=<!-- \/supported -->)/;

export function readmeWithList(): string {
  const titled = FRAMEWORKS.filter(({ title }) => title);
  const isFormat = ({ role, regions }: (typeof LANGUAGES)[number]) => Boolean(role ?? regions);
  const frameworks = [...groupBy(LANGUAGES, ({ family }) => family.id)].flatMap(([family]) => {
    const titles = titled.filter((each) => each.family === family).map(({ title }) => title!);
    return titles.length > 0 ? titles.sort((a, b) => a.localeCompare(b, "en")).join(", ") : [];
  });
  const rows = [
    ["[Languages](docs/languages.md)", LANGUAGES.flatMap((each) => (isFormat(each) ? [] : each.title)).join(", ")],
    ["[Other files](docs/files.md)", LANGUAGES.flatMap((each) => (isFormat(each) ? each.title : [])).join(", ")],
    ["[Frameworks](docs/frameworks.md)", frameworks.join("; ")],
    ["[Tests that are traced](docs/runners.md)", RUNNER_NAMES.map((runner) => describeSuite({ runner })).join(", ")],
    ["[Tests that are only run](docs/test-selection.md)", BUILD_TOOLS.map(({ name }) => name).join(", ")],
  ];
  const table = [["", ""], ["---", "---"], ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
  const readme = readFileSync(README, "utf8");
  if (!LIST.test(readme)) throw new Error("The README has lost the marks around its list.");
  return readme.replace(LIST, () => table);
}

if (require.main === module) writeFileSync(README, readmeWithList());
