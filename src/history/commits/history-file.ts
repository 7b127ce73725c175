import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buildInfo } from "../../platform/assets";
import { writeAtomically } from "../../platform/atomic-write";
import { claimStore } from "../../platform/store-folders";
import type { CommitList, CommitRecord } from "./records";

/** Raise it when records change in shape or in meaning. */
const FORMAT_VERSION = 1;

export interface StoredHistory extends CommitList {
  depth: number;
  head?: string;
  /** When the commits were listed, in ISO 8601. */
  readAt: string;
  records: [string, CommitRecord][];
}

function historyPath(folder: string): string {
  return join(folder, `history-v${FORMAT_VERSION}.jsonl`);
}

/** Changes whenever the file is replaced. */
export function historyStamp(folder: string): string | undefined {
  try {
    const { ino, mtimeMs, size } = statSync(historyPath(folder));
    return [ino, mtimeMs, size].join();
  } catch {
    return undefined;
  }
}

/** Records hold paths relative to one root, and the names that one version of the extractors gives. */
function headerOf(root: string, body: string): string {
  const checksum = createHash("sha1").update(body).digest("hex");
  return JSON.stringify({ version: FORMAT_VERSION, derivation: buildInfo().derivation, root, checksum });
}

/** Undefined when the file is missing, damaged or made by other code. It is a cache, so git is then read again. */
export function loadHistory(folder: string, root: string): StoredHistory | undefined {
  try {
    const [header, body = ""] = readFileSync(historyPath(folder), "utf8").split("\n");
    return header === headerOf(root, body) ? (JSON.parse(body) as StoredHistory) : undefined;
  } catch {
    return undefined;
  }
}

export function saveHistory(folder: string, root: string, history: StoredHistory): void {
  const body = JSON.stringify(history);
  claimStore(folder, root);
  writeAtomically(historyPath(folder), `${headerOf(root, body)}\n${body}\n`, { durable: false });
}
