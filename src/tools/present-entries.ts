import { type ReachedEntry, titleOf } from "../graph/entry-points";
import type { EntryKind } from "../model/wiring";

export interface ShownEntry {
  id: string;
  kind: EntryKind;
  title: string;
  file: string;
  line: number;
  depth: number;
}

export function showEntry(entry: ReachedEntry): ShownEntry {
  const { id, kind, file, line, depth } = entry;
  return { id, kind, title: titleOf(entry), file, line, depth };
}
