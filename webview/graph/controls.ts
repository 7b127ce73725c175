import { element, svgElement } from "../support/dom";

/** Outlines on a grid of 16. */
const ICONS = {
  back: "M13.5 8h-11M7 3.5 2.5 8 7 12.5",
  forward: "M2.5 8h11M9 3.5 13.5 8 9 12.5",
  follow: "M8 1v4M8 11v4M1 8h4M11 8h4M8 3a5 5 0 1 0 .01 0",
  list: "M2 4h1.5M6 4h8M2 8h1.5M6 8h8M2 12h1.5M6 12h8",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  export: "M8 2v8M4.5 6.5 8 10l3.5-3.5M2.5 11v2.5h11V11",
  keys: "M1.5 4.5h13v8h-13zM4 7h1M7.5 7h1M11 7h1M5 10h6",
  close: "M3.5 3.5l9 9M12.5 3.5l-9 9",
};

export function iconButton(icon: keyof typeof ICONS, name: string, onclick: (() => void) | null): HTMLButtonElement {
  const drawing = svgElement(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    svgElement("path", { d: ICONS[icon] }),
  );
  return element("button", { className: "icon", title: name, ariaLabel: name, onclick }, drawing);
}

/** Plain text where there is nothing to do. */
export function link(text: string, onclick: (() => void) | undefined): HTMLElement {
  return onclick ? element("button", { className: "link", onclick }, text) : element("span", {}, text);
}

/** A button and the panel that it opens. The browser closes the panel on Escape or a click elsewhere. */
export function popover(
  icon: keyof typeof ICONS,
  name: string,
  ...content: HTMLElement[]
): [HTMLButtonElement, HTMLElement] {
  const panel = element("div", { className: "popover", popover: "auto", role: "group", ariaLabel: name }, ...content);
  const button = iconButton(icon, name, () => (panel.style.top = `${button.getBoundingClientRect().bottom + 4}px`));
  button.popoverTargetElement = panel;
  panel.onclick = () => panel.hidePopover();
  return [button, panel];
}

/** Replaces the content, and gives the focus back to the element with the same `name`. True if the focus was lost. */
export function replaceKeepingFocus(parent: HTMLElement, children: (Node | string)[]): boolean {
  const hadFocus = parent.contains(document.activeElement);
  const name = document.activeElement?.getAttribute("name");
  parent.replaceChildren(...children);
  const same = hadFocus && name ? parent.querySelector<HTMLElement>(`[name="${CSS.escape(name)}"]`) : null;
  same?.focus();
  return hadFocus && !same;
}
