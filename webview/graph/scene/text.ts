import { getOrCreate } from "../../../src/model/collections";

export const TEXT_SIZES = { title: 16, label: 12.5, small: 11 } as const;

export interface TextStyle {
  size: keyof typeof TEXT_SIZES;
  isBold?: boolean;
}

export const SMALL: TextStyle = { size: "small" };

export function cssFont({ size, isBold }: TextStyle, family: string): string {
  return `${isBold ? "bold " : ""}${TEXT_SIZES[size]}px ${family}`;
}

/** Breaks a name between the two words that are nearest its middle. */
export function inTwoLines(name: string): string[] {
  const breaks = [...name.matchAll(/(?<=[\p{L}\p{N}}][_./ -])|(?<=\p{Ll})(?=\p{Lu})/gu)].map(({ index }) => index);
  const offCentre = (at: number): number => Math.abs(at - name.length / 2);
  const [best] = breaks.filter((at) => at < name.length).sort((a, b) => offCentre(a) - offCentre(b));
  return best === undefined ? [name] : [name.slice(0, best), name.slice(best)];
}

/** Measures text in the page's font, and shortens it to fit. */
export class Ruler {
  private readonly gauges = new Map<
    string,
    { context: OffscreenCanvasRenderingContext2D; widths: Map<string, number> }
  >();

  constructor(private readonly font: string) {}

  width(text: string, style: TextStyle): number {
    const font = cssFont(style, this.font);
    const { context, widths } = getOrCreate(this.gauges, font, () => ({
      context: Object.assign(new OffscreenCanvas(1, 1).getContext("2d")!, { font }),
      widths: new Map<string, number>(),
    }));
    return getOrCreate(widths, text, () => Math.ceil(context.measureText(text).width));
  }

  /** Names that share a start tend to differ at the end, so the middle goes. */
  fitName(text: string, style: TextStyle, room: number): string {
    if (this.width(text, style) <= room) return text;
    const letters = [...text];
    const keeping = (count: number): string =>
      [...letters.slice(0, Math.ceil(count / 2)), "…", ...letters.slice(letters.length - Math.floor(count / 2))].join(
        "",
      );
    let count = Math.floor((letters.length * room) / this.width(text, style));
    while (count > 2 && this.width(keeping(count), style) > room) count--;
    return keeping(Math.max(count, 2));
  }

  /** Drops the outer folders of the path that follows `prefix`. */
  fitPath(prefix: string, path: string, style: TextStyle, room: number): string {
    const steps = path.split(/(?<=\/)/);
    const tails = steps.map((_, first) => prefix + steps.slice(first).join(""));
    return tails.find((tail) => this.width(tail, style) <= room) ?? this.fitName(tails.at(-1)!, style, room);
  }
}
