import { posix } from "node:path";
import type { GraphSymbol } from "../../model/graph";
import { describeUnsure, type Unsure } from "../../model/unsure";
import type { SourcePlace } from "../../model/views";
import { formatNumber } from "../../model/wording";
import type { Direction } from "../calls";
import { forEditor, joined, labelOf } from "../wording";

/** A longer list is not read, and sending it to the window would hold up the extension host. */
export const MOST_ROWS = 200;

/** A line of a side bar view. All its texts are plain. */
export interface Row {
  /** Tells it from its siblings, so that it stays open or closed when the view is drawn again. */
  key: string;
  label: string;
  description?: string;
  tooltip?: string;
  /** The names of an icon and a colour of the editor's theme. */
  icon?: string;
  color?: string;
  /** Where a click goes. */
  place?: SourcePlace;
  /** Or the Callweave command that it runs, for the view's folder. */
  command?: string;
  /** What its context menu acts on. */
  symbol?: string;
  children?: Row[];
  startsOpen?: boolean;
  /** Its children are the calls of `symbol`, which are fetched when it is opened. */
  opensTo?: Direction;
}

/** What a view shows. */
export interface Listing {
  rows: Row[];
  /** Beside the view's title. */
  summary?: string;
  /** Why there are no rows. The manifest's `viewsWelcome` says, for each reason, what to do next. */
  emptyBecause?: string;
  /** Stands above the rows, or says why there are none where the reason is not always the same. */
  message?: string;
}

export function iconOf({ kind, isTest }: GraphSymbol): string {
  if (kind === "route") return "globe";
  return isTest ? "beaker" : `symbol-${kind === "module" ? "file" : kind}`;
}

/** `note` comes before the file's name, because a narrow side bar cuts off the end. */
export function symbolRow(symbol: GraphSymbol, note?: string, explanation?: string): Row {
  const { id, file, line, column, kind, signature } = symbol;
  return {
    key: id,
    label: labelOf(symbol),
    description: joined(note, kind === "module" ? posix.dirname(file).replace(/^\.$/, "") : posix.basename(file)),
    tooltip: [signature, kind === "module" ? file : `${file}:${line}`, explanation].filter(Boolean).join("\n"),
    icon: iconOf(symbol),
    place: { file, line, column },
    symbol: id,
  };
}

export function noteRow(note: string): Row {
  const label = forEditor(note);
  return { key: label, label, tooltip: label, icon: "info" };
}

/** The first rows of a list, and a count of the rest. */
export function firstRows<Item>(items: readonly Item[], rowOf: (item: Item) => Row): Row[] {
  const rest = items.length - MOST_ROWS;
  const more = { key: "more", label: `${formatNumber(rest)} more`, icon: "ellipsis" };
  return [...items.slice(0, MOST_ROWS).map(rowOf), ...(rest > 0 ? [more] : [])];
}

/** No row where nothing is unsure. */
export function unsureGroup({ places, total }: Unsure): Row[] {
  if (total === 0) return [];
  const children = places.map(({ file, line, why }): Row => ({
    key: `${file}:${line}`,
    label: `${posix.basename(file)}:${line}`,
    description: why,
    tooltip: `${file}:${line}\nIt ${why}.`,
    icon: "question",
    place: { file, line },
  }));
  if (total > places.length)
    children.push({ key: "more", label: `${formatNumber(total - places.length)} more`, icon: "ellipsis" });
  const tooltip = `${describeUnsure(total)}.`;
  return [{ key: "Unsure", label: "Unsure", description: formatNumber(total), tooltip, children, startsOpen: true }];
}

export function groupRow<Item>(label: string, items: readonly Item[], rowOf: (item: Item) => Row): Row {
  const description = formatNumber(items.length);
  return { key: label, label, description, children: firstRows(items, rowOf), startsOpen: true };
}
