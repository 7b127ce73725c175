// Installing the grammar packages would run node-gyp and unpack hundreds of megabytes, so only their wasm is taken.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extract } from "tar";
import { npm, repoRoot } from "./commands.mjs";

/**
 * @typedef {{ package: string, integrity: string }} Package
 * @typedef {Package & { grammars: Record<string, string>, makers?: Record<string, Package> }} Pin
 * `makers` names a grammar's own package, for its licence, where the wasm comes from someone else's.
 */

const folder = join(repoRoot, "grammars");

/** @param {Pin} pin @param {string} name @returns {string} The first line of the grammar's licence file. */
function heading(pin, name) {
  const maker = pin.makers?.[name];
  return maker ? `${maker.package}, as built in ${pin.package}\n` : `${pin.package}\n`;
}

/** @param {Pin} pin @param {string} name @returns {boolean} */
function isCurrent(pin, name) {
  const license = join(folder, `${name}.license`);
  if (!existsSync(license) || !existsSync(join(folder, `${name}.wasm`))) return false;
  return readFileSync(license, "utf8").startsWith(heading(pin, name));
}

/** @param {Package} pin @param {string} scratch @returns {{ unpacked: string, license: string }} */
function unpack(pin, scratch) {
  const cwd = mkdtempSync(join(scratch, "package-"));
  const tarball = join(
    cwd,
    npm(["pack", "--silent", pin.package], { cwd, stdio: ["ignore", "pipe", "inherit"] }).trim(),
  );
  const integrity = `sha512-${createHash("sha512").update(readFileSync(tarball)).digest("base64")}`;
  if (integrity !== pin.integrity) throw new Error(`${pin.package} does not match its hash in grammars/grammars.json.`);
  extract({ file: tarball, cwd, sync: true, strip: 1, filter: (path) => /\.wasm$|\/licen[sc]e/i.test(path) });
  const license = readdirSync(cwd).find((file) => /^licen[sc]e/i.test(file));
  if (!license) throw new Error(`${pin.package} has no licence file to ship with it.`);
  return { unpacked: cwd, license: readFileSync(join(cwd, license), "utf8") };
}

/** @param {Pin} pin @param {string} scratch @returns {void} */
function fetchPin(pin, scratch) {
  const { unpacked, license } = unpack(pin, scratch);
  for (const [grammar, path] of Object.entries(pin.grammars)) {
    const maker = pin.makers?.[grammar];
    const text = maker ? unpack(maker, scratch).license : license;
    copyFileSync(join(unpacked, path), join(folder, `${grammar}.wasm`));
    writeFileSync(join(folder, `${grammar}.license`), `${heading(pin, grammar)}\n${text}`);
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
