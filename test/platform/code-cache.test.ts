import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, tempFolder } from "../support/workspace";

describe("the command line's code cache", () => {
  it("is written once, and replaced when it is damaged", () => {
    const home = tempFolder();
    const env = { ...process.env, HOME: home, XDG_CACHE_HOME: home, LOCALAPPDATA: home };
    const version = () => String(spawnSync(process.execPath, [CLI, "--version"], { env }).stdout);
    const expected = version();
    assert.match(expected, /^\d+\.\d+/);
    const [name] = readdirSync(home, { recursive: true, encoding: "utf8" }).filter((each) => each.endsWith(".bin"));
    const path = join(home, name!);
    const written = statSync(path).mtimeMs;
    assert.equal(version(), expected);
    assert.equal(statSync(path).mtimeMs, written);

    const damaged = readFileSync(path).fill(7, 200, 5000);
    writeFileSync(path, damaged);
    assert.equal(version(), expected);
    assert.ok(!readFileSync(path).equals(damaged));
  });
});
