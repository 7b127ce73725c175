// Installing the grammar packages would run node-gyp and unpack hundreds of megabytes, so only their wasm is taken.
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extract } from "tar";
import { npm, repoRoot } from "./commands.mjs";

/**
 * @typedef {{ package: string, integrity: string }} Package
 * @typedef {{ why: string, from: string, to: string }} Patch Bytes in hex, which the wasm holds exactly once.
 * @typedef {Package & {
 *   grammars: Record<string, string>, makers?: Record<string, Package>, patches?: Record<string, Patch>
 * }} Pin
 * `makers` names a grammar's own package, for its licence, where the wasm comes from someone else's.
 */

const folder = join(repoRoot, "grammars");

/** @param {Pin} pin @param {string} name @returns {string} The first line of the grammar's licence file. */
function heading(pin, name) {
  const maker = pin.makers?.[name];
  const origin = maker ? `${maker.package}, as built in ${pin.package}` : pin.package;
  const patch = pin.patches?.[name];
  return patch ? `${origin}, with the bytes ${patch.from} changed to ${patch.to}\n` : `${origin}\n`;
}

/** @param {Buffer} wasm @param {Patch | undefined} patch @returns {Buffer} */
function patched(wasm, patch) {
  if (!patch) return wasm;
  const at = wasm.indexOf(patch.from, 0, "hex");
  if (at < 0 || wasm.includes(patch.from, at + 1, "hex")) {
    throw new Error(
      `The patch of ${patch.from} in grammars/grammars.json does not fit its grammar. Remove or mend it.`,
    );
  }
  wasm.write(patch.to, at, "hex");
  return wasm;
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
    writeFileSync(join(folder, `${grammar}.wasm`), patched(readFileSync(join(unpacked, path)), pin.patches?.[grammar]));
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
