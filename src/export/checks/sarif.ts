import { createHash } from "node:crypto";
import { type Finding, type Place, RULES } from "../../architecture/checks/finding";
import type { CheckReport } from "../../architecture/checks/run-checks";
import { buildInfo } from "../../platform/assets";

/**
 * SARIF 2.1.0.
 * @param prefix The root's path within its git checkout, from which code scanning counts paths.
 */
export function sarifOf(report: CheckReport, prefix: string): object {
  const ruleIds = Object.keys(RULES);
  const locationOf = ({ file, line, column }: Place): object => ({
    physicalLocation: {
      artifactLocation: { uri: (prefix + file).split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
      region: { startLine: line, startColumn: column + 1 },
    },
  });
  // In SARIF's plain text, square brackets make a link.
  const messageOf = (text: string): object => ({ text: text.replace(/[[\]]/g, "\\$&") });
  const seen = new Map<string, number>();
  // Code scanning reads no other fingerprint. Without this one, any edit near a finding closes its alert and opens another.
  const alertIdentity = ({ rule, file, fingerprint, message }: Finding): string => {
    const hash = createHash("sha256")
      .update(`${rule}\n${fingerprint || `${file}\n${message}`}`)
      .digest("hex")
      .slice(0, 16);
    return `${hash}:${seen.set(hash, (seen.get(hash) ?? 0) + 1).get(hash)}`;
  };
  const results = report.findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ruleIds.indexOf(finding.rule),
    level: finding.severity,
    message: messageOf(finding.message),
    locations: [locationOf(finding)],
    relatedLocations: finding.related.map((place, id) => ({
      id,
      ...locationOf(place),
      message: messageOf(place.message),
    })),
    partialFingerprints: {
      primaryLocationLineHash: alertIdentity(finding),
      "callweave/v1": finding.fingerprint || undefined,
    },
  }));
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Callweave", version: buildInfo().version, rules } },
        invocations: [{ executionSuccessful: report.status !== "error" }],
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  };
}
