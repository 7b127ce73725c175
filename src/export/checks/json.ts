import type { Place } from "../../architecture/checks/finding";
import type { CheckReport } from "../../architecture/checks/run-checks";

const REPORT_VERSION = 1;

/** Columns count from 1 here, as in every other format. */
export function jsonOf({ status, checks, findings }: CheckReport): object {
  const fromOne = <Placed extends Place>(place: Placed): Placed => ({ ...place, column: place.column + 1 });
  return {
    version: REPORT_VERSION,
    ok: status === "passed",
    status,
    checks: checks.map((check) => ({ ...check, findings: check.findings.length, baselined: check.baselined.length })),
    findings: findings.map((finding) => ({ ...fromOne(finding), related: finding.related.map(fromOne) })),
  };
}
