import { hash } from "node:crypto";
import { isManifest, languageOf } from "../languages/registry";
import type { GraphFile } from "../model/graph";
import { sourceTextOf } from "../languages/source-text";
import { explainFileError } from "../platform/file-errors";
import { type DiskQuestion, LINKS_MANIFEST, NAME_MANIFEST } from "../resolve/sources";
import type { GraphStore, StoredManifest } from "../store/graph-store";
import { type Limits, limitsFor, measureText } from "./measure-text";
import type { Source, SourceEntry } from "./source";

export interface FileChanges {
  added: string[];
  changed: string[];
  deleted: string[];
}

/** A new version of a source file. Without `text` it is skipped, and `file.problem` says why. */
export interface FileVersion {
  file: GraphFile;
  stamp: string;
  text?: string;
}

/** How a source differs from a store. */
export interface Changes {
  files: FileVersion[];
  manifests: Map<string, StoredManifest>;
  removed: string[];
  onDisk?: DiskQuestion[];
  /** Touched, but with the content that the store has. */
  restamped: Map<string, string>;
  summary: FileChanges;
}

/** Reads only the files whose stamp differs. */
export function findChanges(source: Source, store: GraphStore, limits: Limits, rootName: string): Changes {
  const summary: FileChanges = { added: [], changed: [], deleted: [] };
  const changes: Changes = { files: [], manifests: new Map(), removed: [], restamped: new Map(), summary };
  const { entries, covers, links } = source.list();
  const present = new Set<string>();
  // Other limits can give another result for the same content.
  const limitsStamp = ` ${limits.max_file_bytes} ${limits.max_line_length}`;
  for (const entry of entries) {
    const { path } = entry;
    const stamp = entry.stamp && entry.stamp + limitsStamp;
    const asManifest = !languageOf(path) && isManifest(path);
    const [knownFile, knownManifest] = [store.files.get(path), store.manifests.get(path)];
    const known = asManifest ? knownManifest : knownFile;
    if (stamp && known?.stamp === stamp) {
      present.add(path);
      continue;
    }
    const content = readContent(source, entry, limits);
    if (!content || (asManifest && content.text === undefined)) continue;
    present.add(path);
    // A file that could not be read is tried again each time.
    const nextStamp = content.unreadable ? "" : stamp;
    const version = asManifest ? undefined : versionOf(path, content, nextStamp, limits);
    if (version ? knownFile && isSameVersion(knownFile.file, version) : knownManifest?.text === content.text) {
      if (known!.stamp !== nextStamp) changes.restamped.set(path, nextStamp);
      continue;
    }
    if (version) changes.files.push(version);
    else changes.manifests.set(path, { text: content.text!, stamp });
    (known ? summary.changed : summary.added).push(path);
  }
  for (const path of [...store.files.all().map(({ file }) => file.path), ...store.manifests.keys()]) {
    if (!present.has(path) && covers(path) && path !== LINKS_MANIFEST && path !== NAME_MANIFEST)
      summary.deleted.push(path);
  }
  for (const paths of [summary.added, summary.changed, summary.deleted]) paths.sort();
  changes.removed = [...summary.deleted];
  const linksText = links && JSON.stringify(links);
  if (linksText && linksText !== (store.manifests.get(LINKS_MANIFEST)?.text ?? "[]")) {
    if (links.length === 0) changes.removed.push(LINKS_MANIFEST);
    else changes.manifests.set(LINKS_MANIFEST, { text: linksText, stamp: "" });
  }
  if (present.size > 0 && store.manifests.get(NAME_MANIFEST)?.text !== rootName)
    changes.manifests.set(NAME_MANIFEST, { text: rootName, stamp: "" });
  return changes;
}

/** `GraphFile.hash` of a decoded text. */
export function hashSource(text: string): string {
  return hash("sha256", text).slice(0, 32);
}

interface Content {
  text?: string;
  damage?: string;
  problem?: string;
  unreadable?: true;
}

function readContent(source: Source, { path, size, problem }: SourceEntry, limits: Limits): Content | undefined {
  if (problem) return { problem };
  if (size > limitsFor(path, limits).max_file_bytes)
    return { problem: `larger than limits.max_file_bytes (${limitsFor(path, limits).max_file_bytes})` };
  try {
    const bytes = source.read(path);
    return bytes && sourceTextOf(path, bytes);
  } catch (error) {
    return { problem: `cannot be read: ${explainFileError(error)}`, unreadable: true };
  }
}

function versionOf(path: string, { text, damage, problem }: Content, stamp: string, limits: Limits): FileVersion {
  const language = languageOf(path);
  const isTest = language?.isTestFile(path) ?? false;
  const unread: GraphFile = { path, language: language?.id ?? "", hash: "", lines: 0, isTest, status: "skipped" };
  const skipped = (why?: string): FileVersion => ({ file: { ...unread, problem: why }, stamp });
  if (text === undefined) return skipped(problem);
  const measured = measureText(text, limitsFor(path, limits));
  if (measured.problem) return skipped(measured.problem);
  const file: GraphFile = { ...unread, hash: hashSource(text), lines: measured.lines, status: "indexed" };
  return { file: damage === undefined ? file : { ...file, status: "partial", problem: damage }, stamp, text };
}

function isSameVersion(known: GraphFile, { file, text }: FileVersion): boolean {
  // Text that decoded whole has no problem but those that parsing it finds.
  const isWhole = text !== undefined && !text.includes("\ufffd");
  return known.hash === file.hash && (isWhole || known.problem === file.problem);
}
