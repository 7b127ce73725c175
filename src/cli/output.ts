/** Results go to stdout, notices to stderr. Whatever is printed is made safe here, so callers need not think of it. */

const STYLES = { bold: "1", dim: "2", red: "31", green: "32", yellow: "33", cyan: "36" } as const;
export type Style = keyof typeof STYLES;

/** Stands for the escape character in our own styles until printing. A repository cannot guess it. */
const OWN_ESCAPE = `\uFDD0${Math.random().toString(36).slice(2)}\uFDD1`;

/** Control characters drive a terminal, and bidirectional overrides reorder what it shows. */
const UNSAFE = /(?![\n\t])[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function safeText(text: string): string {
  return text.replace(UNSAFE, escaped);
}

/** For a name or path inside a line, which must not start a line of its own. */
export function oneLine(text: string): string {
  return text.replace(/[\n\t]/g, escaped);
}

export function styled(style: Style, text: string): string {
  return text === "" ? "" : `${OWN_ESCAPE}${STYLES[style]}m${text}${OWN_ESCAPE}0m`;
}

function withoutStyles(text: string): string {
  return text.replace(new RegExp(`${OWN_ESCAPE}\\d+m`, "g"), "");
}

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

function write(stream: NodeJS.WriteStream, text: string): void {
  clearStatusLine();
  const safe = safeText(text);
  const inColour = isTerminal(stream) && !process.env.NO_COLOR;
  stream.write(`${inColour ? safe.replaceAll(OWN_ESCAPE, "\x1b[") : withoutStyles(safe)}\n`);
}

/** Prints a result, which may span lines. */
export function print(text = ""): void {
  write(process.stdout, text);
}

/** Prints each on one line, whatever it holds. */
export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) print(lines.map(oneLine).join("\n"));
}

/** Indented for a person, on one line for a program. What `safeText` escapes is still the same JSON. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, isTerminal(process.stdout) ? 2 : undefined));
}

export function notice(message: string): void {
  write(process.stderr, message);
}

export function warn(message: string): void {
  notice(`${styled("yellow", "warning:")} ${oneLine(message)}`);
}

/** Lines with the cells in columns. */
export function columns(rows: readonly (readonly string[])[], indent = ""): string[] {
  const MAX_PADDED_WIDTH = 70;
  const widths: number[] = [];
  const widthOf = (cell: string): number => withoutStyles(cell).length;
  for (const row of rows) {
    row.forEach((cell, index) => {
      if (widthOf(cell) <= MAX_PADDED_WIDTH) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
    });
  }
  const padded = (cell: string, index: number): string =>
    cell + " ".repeat(Math.max(0, (widths[index] ?? 0) - widthOf(cell)));
  return rows.map((row) => `${indent}${row.map(padded).join("  ")}`.trimEnd());
}

let statusLineIsShown = false;

/** Shows a line on a terminal until the next output replaces it. Elsewhere it shows nothing. */
export function showStatusLine(text: string): void {
  if (!isTerminal(process.stderr)) return;
  process.stderr.write(`\r\x1b[K${safeText(oneLine(text)).slice(0, (process.stderr.columns || 80) - 1)}`);
  statusLineIsShown = true;
}

export function clearStatusLine(): void {
  if (statusLineIsShown) process.stderr.write("\r\x1b[K");
  statusLineIsShown = false;
}
