// Installing the grammar packages would run node-gyp and unpack hundreds of megabytes, so only their wasm is taken.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extract } from "tar";
import { npm, repoRoot } from "./commands.mjs";

/** @typedef {{ package: string, integrity: string, grammars: Record<string, string> }} Pin */

const folder = join(repoRoot, "grammars");

/** @param {Pin} pin @param {string} name @returns {boolean} */
function isCurrent(pin, name) {
  const license = join(folder, `${name}.license`);
  if (!existsSync(license) || !existsSync(join(folder, `${name}.wasm`))) return false;
  return readFileSync(license, "utf8").startsWith(`${pin.package}\n`);
}

/** @param {Pin} pin @param {string} scratch @returns {void} */
function fetchPin(pin, scratch) {
  const name = npm(["pack", "--silent", pin.package], { cwd: scratch, stdio: ["ignore", "pipe", "inherit"] }).trim();
  const tarball = join(scratch, name);
  const integrity = `sha512-${createHash("sha512").update(readFileSync(tarball)).digest("base64")}`;
  if (integrity !== pin.integrity) throw new Error(`${pin.package} does not match its hash in grammars/grammars.json.`);
  extract({ file: tarball, cwd: scratch, sync: true, strip: 1, filter: (path) => /\.wasm$|\/licen[sc]e/i.test(path) });
  const license = readdirSync(scratch).find((file) => /^licen[sc]e/i.test(file));
  if (!license) throw new Error(`${pin.package} has no licence file to ship with it.`);
  for (const [grammar, path] of Object.entries(pin.grammars)) {
    copyFileSync(join(scratch, path), join(folder, `${grammar}.wasm`));
    writeFileSync(join(folder, `${grammar}.license`), `${pin.package}\n\n${readFileSync(join(scratch, license))}`);
  }
}

/** Puts each pinned grammar's wasm and licence into grammars/. @returns {void} */
export function fetchGrammars() {
  /** @type {Pin[]} */
  const pins = JSON.parse(readFileSync(join(folder, "grammars.json"), "utf8"));
  for (const pin of pins) {
    if (Object.keys(pin.grammars).every((name) => isCurrent(pin, name))) continue;
    const scratch = mkdtempSync(join(tmpdir(), "callweave-grammar-"));
    try {
      fetchPin(pin, scratch);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}
