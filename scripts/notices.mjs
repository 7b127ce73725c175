import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { repoRoot } from "./commands.mjs";

/** @returns {string[]} The folder of each package that the last build bundled code from. */
function bundledPackages() {
  /** @type {string[]} */
  const inputs = JSON.parse(readFileSync(join(repoRoot, "dist", ".inputs.json"), "utf8"));
  const folders = inputs.flatMap((input) => /^(?!\(disabled\)).*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  return [...new Set(folders.map((folder) => resolve(repoRoot, folder)))];
}

/** @param {string} folder @returns {string} */
function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[sc]e|copying|notice|thirdpartynotices)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be shipped.`);
  const credit = author ? ` by ${author.name ?? author}` : "";
  const body = texts.join("\n\n") || `Published${credit} under the ${license} licence, with no licence file.`;
  return `${name}@${version}\n\n${body}`;
}

/** Writes the licences of all bundled code and grammars beside the bundles. @returns {void} */
export function writeThirdPartyNotices() {
  const grammars = readdirSync(join(repoRoot, "grammars"))
    .filter((file) => file.endsWith(".license"))
    .map((file) => readFileSync(join(repoRoot, "grammars", file), "utf8").trim());
  const notices = [...new Set([...bundledPackages().map(noticeOf), ...grammars])].sort();
  const text = ["Callweave includes the following third-party software.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`);
  writeFileSync(join(repoRoot, "dist", "THIRD-PARTY-NOTICES.txt"), `${text}\n`);
}
