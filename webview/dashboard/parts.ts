// The small pieces that every card is made of.
import { format } from "d3";
import { formatNumber } from "../../src/model/wording";
import { element, svgElement } from "../support/dom";

type Child = Node | string;

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function text(className: string, ...children: Child[]): HTMLSpanElement {
  return element("span", { className }, ...children);
}

/** Rounds down, so that 100% means all. */
export function percent(part: number, whole: number): string {
  if (whole === 0) return "–";
  const share = Math.floor((100 * part) / whole) / 100;
  return share === 0 && part > 0 ? "<1%" : format(".0%")(share);
}

/** `key` names it from one drawing to the next, so that it keeps the focus. */
export function button(className: string, key: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return element("button", { className, name: key, onclick }, ...children);
}

/** Redraws a part of the page without taking the keyboard's place in it. */
export function keepingFocus(part: HTMLElement, redraw: () => void): void {
  const key = part.contains(document.activeElement) && document.activeElement!.getAttribute("name");
  redraw();
  if (key) part.querySelector<HTMLElement>(`[name="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function card(title: string, subtitle: string, ...children: Child[]): HTMLElement {
  const heading = box("card-heading", element("h2", {}, title), text("muted", subtitle));
  return element("section", { className: "card", ariaLabel: title, tabIndex: -1 }, heading, ...children);
}

export function note(message: string): HTMLElement {
  return element("p", { className: "note" }, message);
}

export function emptyState(message: string, hint: string, ...next: Child[]): HTMLElement {
  return box("empty", element("strong", {}, message), note(hint), ...next);
}

export interface Segment {
  label: string;
  count: number;
  /** The class that gives it a colour and a pattern. */
  look: string;
  meaning: string;
}

/** One bar split into shares, with a key that gives each in words and numbers. */
export function stackedBar(segments: Segment[]): HTMLElement {
  const shares = segments
    .filter(({ count }) => count > 0)
    .map(({ label, count, look }) => {
      const share = element("span", { className: look, title: `${label}: ${formatNumber(count)}` });
      share.style.flexGrow = String(count);
      return share;
    });
  const key = segments.map(({ label, count, look, meaning }) =>
    element(
      "li",
      { title: meaning },
      text(`swatch ${look}`),
      text("label", label, " ", text("muted", meaning)),
      text("number", formatNumber(count)),
    ),
  );
  return box(
    "stacked",
    element("div", { className: "shares", ariaHidden: "true" }, ...shares),
    element("ul", { className: "key" }, ...key),
  );
}

export function meter(share: number): HTMLElement {
  const fill = text("fill");
  fill.style.width = `${100 * share}%`;
  return text("meter", fill);
}

/** A small button that opens a graph view. */
export function graphButton(key: string, label: string, onclick: () => void): HTMLElement {
  const dots = [
    [3, 8],
    [13, 3.5],
    [13, 12.5],
  ].map(([cx, cy]) => svgElement("circle", { cx: cx!, cy: cy!, r: 2 }));
  const icon = svgElement("svg", { width: 16, height: 16 }, ...dots, svgElement("path", { d: "M5 7l6-2.7M5 9l6 2.7" }));
  return Object.assign(button("graph-link", `${key} graph`, onclick, icon), { title: label, ariaLabel: label });
}
