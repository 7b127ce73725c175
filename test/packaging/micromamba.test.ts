import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { downloadMicromamba } from "../../scripts/micromamba.mjs";
import { tempFolder } from "../support/workspace";

const PROGRAM = "the program";

describe("fetching micromamba", () => {
  const server = createServer(({ url = "" }, response) => {
    const [, release, isHash] = /^\/(whole|cut)\/micromamba-(?:linux|osx|win)-\w+(\.sha256)?$/.exec(url) ?? [];
    if (!release) response.writeHead(404).end();
    else if (isHash) response.end(createHash("sha256").update(PROGRAM).digest("hex"));
    else response.end(release === "whole" ? PROGRAM : PROGRAM.slice(0, 3));
  });
  before(() => once(server.listen(0, "127.0.0.1"), "listening"));
  after(() => void server.close());

  it("keeps only a file that matches its published hash", async () => {
    const file = join(tempFolder(), "tools", "micromamba");
    const from = (release: string) =>
      downloadMicromamba(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${release}/`, file);
    await assert.rejects(from("gone"), /answered 404/);
    await assert.rejects(from("cut"), /does not match its hash/);
    assert.ok(!existsSync(file));
    await from("whole");
    assert.equal(readFileSync(file, "utf8"), PROGRAM);
  });
});
