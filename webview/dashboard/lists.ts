import type { FindingRow, NamedPlace, Top } from "../../src/views/dashboard/dashboard-model";
import { formatNumber } from "../../src/model/wording";
import { element } from "../support/dom";
import type { SourcePlace, ViewAction, ViewKind } from "../view-model";
import type { DashboardHost } from "./messages";
import { box, button, graphButton, keepingFocus, meter, note, text } from "./parts";

const ROWS_AT_FIRST = 7;

const COMMANDS: Record<"traceTests" | "suggestLayers", { label: string; commandLine: string }> = {
  traceTests: { label: "Trace Tests", commandLine: "callweave trace" },
  suggestLayers: { label: "Suggest Layers", commandLine: "callweave suggest-layers" },
};

export interface SymbolRow {
  place: NamedPlace;
  title?: string;
  detail?: string;
  value?: string;
  /** The length of its bar, from 0 to 1. */
  share?: number;
  /** The graph to offer. */
  view: ViewKind;
}

/** Makes the lists that lead to code and graphs, and remembers which were unfolded. */
export class Lists {
  private readonly unfolded = new Set<string>();

  constructor(readonly host: DashboardHost) {}

  /** `rest` is the command that lists what the page does not hold. */
  symbols<Row>(key: string, top: Top<Row>, rest: string, describe: (row: Row) => SymbolRow): HTMLElement {
    return this.list(key, top, rest, (row, rowKey) => {
      const { place, title = place.name, detail, value, share, view } = describe(row);
      const link = this.link(rowKey, place, text("name", title), detail);
      if (value !== undefined) link.append(text("value", value, ...(share === undefined ? [] : [meter(share)])));
      if (!this.host.isEditor) return [link];
      const show = (): void => this.host.send({ type: "view", request: { kind: view, subject: place.id } });
      return [link, graphButton(rowKey, `Show ${view} of ${place.name}`, show)];
    });
  }

  findings(key: string, top: Top<FindingRow>, rest: string, atFirst?: number): HTMLElement {
    const draw = (row: FindingRow, rowKey: string): Node[] => [this.link(rowKey, row, text("sentence", row.message))];
    return this.list(key, top, rest, draw, atFirst);
  }

  /** A part that is closed until asked for, and then stays open through updates. */
  disclosure(key: string, summary: (Node | string)[], ...content: Node[]): HTMLElement {
    const handle = element("summary", {}, ...summary);
    handle.setAttribute("name", key);
    const details = element("details", { open: this.unfolded.has(key) }, handle, ...content);
    details.ontoggle = () => this.unfolded[details.open ? "add" : "delete"](key);
    return details;
  }

  /** A button in the editor, and elsewhere the command to type. */
  action(key: string, action: ViewAction & keyof typeof COMMANDS): HTMLElement {
    const { label, commandLine } = COMMANDS[action];
    if (!this.host.isEditor) return element("code", {}, commandLine);
    return button("", `${key} ${action}`, () => this.host.send({ type: "act", action }), label);
  }

  private link(key: string, { file, line, column }: SourcePlace, title: HTMLElement, detail?: string): HTMLElement {
    const where = `${file}:${line}`;
    const open = (): void => this.host.send({ type: "open", place: { file, line, column } });
    // After a detail a whole path would be cut off before the file's name.
    const below = detail ? `${detail} · ${where.split("/").at(-1)}` : where;
    const link = button("row", key, open, text("words", title, text("muted", below)));
    link.title = `${title.textContent}\n${where}`;
    return link;
  }

  private list<Row>(
    key: string,
    { rows, total }: Top<Row>,
    rest: string,
    draw: (row: Row, key: string) => Node[],
    atFirst = ROWS_AT_FIRST,
  ): HTMLElement {
    const list = box("list");
    const fill = (): void => {
      const isWhole = this.unfolded.has(key);
      const shown = isWhole ? rows : rows.slice(0, atFirst);
      list.replaceChildren(
        element("ol", {}, ...shown.map((row, at) => element("li", {}, ...draw(row, `${key} ${at}`)))),
      );
      if (isWhole && total > rows.length) list.append(note(`${formatNumber(total - rows.length)} more: ${rest}`));
      if (rows.length <= atFirst) return;
      const toggle = (): void => {
        this.unfolded[isWhole ? "delete" : "add"](key);
        keepingFocus(list, fill);
      };
      list.append(button("link", `${key} more`, toggle, isWhole ? "Show fewer" : `Show ${rows.length - atFirst} more`));
    };
    fill();
    return list;
  }
}
