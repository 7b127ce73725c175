import assert from "node:assert/strict";
import { sarifOf } from "../../../src/export/checks/sarif";

describe("SARIF", () => {
  const finding = { rule: "layering", severity: "error", file: "a.py", line: 1, column: 0, message: "m", related: [] };
  const identities = (...findings: object[]) =>
    (sarifOf({ findings: findings.map((each) => ({ ...finding, ...each })) } as any, "") as any).runs[0].results.map(
      ({ partialFingerprints }: any) => partialFingerprints.primaryLocationLineHash,
    );

  it("gives each result the fingerprint that code scanning reads: its own, and the same when code moves", () => {
    const findings = [
      { fingerprint: "a" },
      { fingerprint: "a" },
      { fingerprint: "b" },
      { rule: "config", fingerprint: "" },
    ];
    const before = identities(...findings);
    assert.equal(new Set(before).size, 4);
    assert.deepEqual(identities(...findings.slice(2).map((each) => ({ ...each, line: 9 }))), before.slice(2));
  });
});
