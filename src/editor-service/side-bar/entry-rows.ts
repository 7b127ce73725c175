import { titleOf } from "../../graph/entry-points";
import type { EntryKind, EntryPoint } from "../../model/wiring";
import type { Row } from "./rows";

const ENTRY_ICONS: Record<EntryKind, string> = {
  route: "globe",
  page: "browser",
  command: "terminal",
  task: "gear",
  listener: "symbol-event",
  hook: "plug",
  main: "play",
};

export function entryRow(entry: EntryPoint): Row {
  const { id, kind, handler, framework, file, line } = entry;
  return {
    key: `${kind} ${id} ${entry.name}`,
    label: titleOf(entry),
    description: entry.path === undefined || handler === id ? kind : handler.split("::").at(-1),
    tooltip: `${kind} of ${framework}\n${file}:${line}`,
    icon: ENTRY_ICONS[kind],
    place: { file, line: Math.max(1, line) },
    symbol: id,
  };
}
