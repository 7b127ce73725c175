import "./theme.css";

const COLOUR_NAMES = [
  ...(["page", "text", "muted", "border", "group", "node", "subject", "subject-text", "focus"] as const),
  ...([
    "static",
    "runtime",
    "both",
    "flag",
    "faint-border",
    "subject-border",
    "link",
    "found",
    "hop",
    "query",
  ] as const),
  ...(["heat-0", "heat-1", "heat-2", "heat-3"] as const),
];

export type ColourName = (typeof COLOUR_NAMES)[number];

export interface Theme {
  colours: Record<ColourName, string>;
  font: string;
}

/** A canvas library reads neither CSS variables nor `color-mix`, so each colour is painted and read back. */
export function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  const colours = COLOUR_NAMES.map((name) => {
    for (const layer of ["page", name]) {
      context.fillStyle = style.getPropertyValue(`--${layer}`);
      context.fillRect(0, 0, 1, 1);
    }
    return [name, `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join(",")})`];
  });
  return { colours: Object.fromEntries(colours) as Theme["colours"], font: style.fontFamily.replace(/["']/g, "") };
}

/** The editor switches themes by rewriting the variables on the root element. A browser follows the system. */
export function onThemeChange(listener: () => void): void {
  new MutationObserver(listener).observe(document.documentElement, { attributeFilter: ["style"] });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener);
}
