import { posix } from "node:path";
import type { Finding } from "../../architecture/checks/finding";
import type { CheckResult } from "../../architecture/checks/run-checks";
import { counted, formatNumber } from "../../model/wording";
import { latestReport } from "../problems";
import type { QueryContext } from "../protocol";
import { joined } from "../wording";
import { firstRows, type Listing, type Row } from "./rows";

const LOOKS = {
  passed: { icon: "pass", color: "testing.iconPassed" },
  warning: { icon: "warning", color: "list.warningForeground" },
  error: { icon: "error", color: "list.errorForeground" },
};

function findingRow({ message, severity, file, line, column, fingerprint, symbol }: Finding): Row {
  return {
    key: fingerprint || message,
    label: `${posix.basename(file)}:${line}`,
    description: message,
    tooltip: `${file}:${line}\n${message}`,
    place: { file, line, column },
    symbol,
    ...LOOKS[severity],
  };
}

function checkRow({ name, status, findings, baselined, allowed }: CheckResult): Row {
  const description = joined(
    status === "error" ? "cannot run" : status,
    status !== "error" && findings.length > 0 && counted(findings.length, "finding"),
    allowed > 0 && `${formatNumber(allowed)} allowed`,
    baselined.length > 0 && `${formatNumber(baselined.length)} in the baseline`,
  );
  return {
    key: name,
    label: name[0]!.toUpperCase() + name.slice(1).replaceAll("_", " "),
    description,
    children: firstRows(findings, findingRow),
    startsOpen: status !== "passed",
    ...LOOKS[status !== "passed" ? "error" : findings.length > 0 ? "warning" : "passed"],
  };
}

/** Each configured check with its verdict, after the configuration's own problems. */
export async function checksListing(context: QueryContext): Promise<Listing> {
  const { checks, findings } = await latestReport(context);
  const ofChecks = new Set(checks.flatMap((check) => check.findings));
  const rows = [
    ...firstRows(
      findings.filter((each) => !ofChecks.has(each)),
      findingRow,
    ),
    ...checks.map(checkRow),
  ];
  if (rows.length === 0) return { rows, emptyBecause: "noChecks" };
  const passed = checks.filter(({ status }) => status === "passed").length;
  return { rows, summary: checks.length > 0 ? `${passed} of ${checks.length} pass` : "cannot run" };
}
