import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { writeAtomically } from "./atomic-write";
import { userFolders } from "./store-folders";

const CHECKSUM_BYTES = 4;

/**
 * Runs a bundle with the bytecode that V8 made of it last time, so that a short command need not compile it.
 * Node's own compile cache needs Node 22, and leaves out the functions that were compiled only when first called.
 */
export function runWithCodeCache(bundle: string, name: string): void {
  const path = join(userFolders().cache, "code", `${name}.bin`);
  // V8 checks neither that the bytecode is whole, nor more of the source than its length.
  const { mtimeMs, size } = statSync(bundle);
  const seed = crc32(`${bundle} ${mtimeMs} ${size}`);
  const cachedData = readCache(path, seed);
  const source = `(function (module, exports, require, __dirname, __filename) {${readFileSync(bundle, "utf8")}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    process.once("exit", (code) => code === 0 && writeCache(path, seed, script.createCachedData()));
  }
  const module = { exports: {} };
  const run = script.runInThisContext() as (...scope: unknown[]) => void;
  run(module, module.exports, createRequire(bundle), dirname(bundle), bundle);
}

function readCache(path: string, seed: number): Buffer | undefined {
  try {
    const content = readFileSync(path);
    const bytecode = content.subarray(0, -CHECKSUM_BYTES);
    return content.readUInt32LE(bytecode.length) === crc32(bytecode, seed) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(path: string, seed: number, bytecode: Buffer): void {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytecode, seed));
  try {
    writeAtomically(path, [bytecode, checksum], { durable: false });
  } catch {
    // Without a cache the next start is only slower.
  }
}
