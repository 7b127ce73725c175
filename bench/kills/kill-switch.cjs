// Loaded before the command line. It counts the changes to the disk below KILL_FOLDER, and dies in number KILL_AT_STEP.
const fs = require("node:fs");
const threads = require("node:worker_threads");

const { KILL_FOLDER = "", KILL_AT_STEP } = process.env;
const { openSync, writeFileSync, writeSync } = fs;
/** @type {Map<unknown, string>} */
const written = new Map();
let steps = 0;

/** @param {unknown} file @param {() => void} [lastAct] @returns {void} */
function step(file, lastAct) {
  if (!(written.get(file) ?? String(file)).startsWith(KILL_FOLDER) || ++steps !== Number(KILL_AT_STEP)) return;
  lastAct?.();
  process.kill(process.pid, "SIGKILL");
}

if (threads.isMainThread) {
  process.env.COMMAND_PID = String(process.pid);
  for (const name of /** @type {const} */ (["mkdirSync", "fsyncSync", "renameSync", "rmSync"])) {
    /** @type {Function} */
    const original = fs[name];
    Object.assign(fs, { [name]: (/** @type {unknown[]} */ ...args) => (step(args[0]), original(...args)) });
  }
  fs.openSync = (path, flags, mode) => {
    const isWriting = /[wa]/.test(String(flags));
    if (isWriting) step(path);
    const descriptor = openSync(path, flags, mode);
    written.set(descriptor, isWriting ? String(path) : "");
    return descriptor;
  };
  fs.writeFileSync = (file, data, options) => {
    const bytes = Buffer.from(/** @type {string} */ (data));
    step(file, () => writeFileSync(file, bytes.subarray(0, bytes.length / 2)));
    writeFileSync(file, data, options);
  };
  process.on("exit", () => writeSync(2, `\nsteps: ${steps}\n`));
}
