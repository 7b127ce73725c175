/**
 * Where each symbol of one version of a file lies. Parsing thousands of versions in full is what makes history slow, and
 * most of a version is the same as its neighbour. So definitions that stand unchanged between unchanged siblings are
 * blanked out before parsing and put back afterwards. The siblings stay in as witnesses: if one of them parses
 * differently, say because a class was renamed or a comment opened above it, the version is parsed in full.
 */
import { extractFacts } from "../../languages/extract-facts";
import { appendTo } from "../../model/collections";
import type { SymbolKind } from "../../model/graph";

export interface Span {
  /** The qualified name. */
  name: string;
  kind: SymbolKind;
  startLine: number;
  endLine: number;
}

export interface Outline {
  text: string;
  lines: string[];
  /** By position, each before those inside it. The module is left out. */
  spans: Span[];
  hasErrors: boolean;
}

interface Reuse {
  /** Where they lie in the new version, each with all that is inside it. */
  blanked: Span[];
  /** What parsing must find. Their far ends may differ, since the text beyond them was not compared. */
  witnesses: Partial<Span>[];
}

/** @param similar Another version of the file. It only saves time. */
export async function outlineOf(path: string, text: string, similar?: Outline): Promise<Outline> {
  if (similar?.text === text) return similar;
  const lines = text.split("\n");
  const reuse = similar && !similar.hasErrors ? findUnchanged(similar, text, lines) : undefined;
  if (reuse && reuse.blanked.length > 0) {
    const kept = [...lines];
    for (const { startLine, endLine } of reuse.blanked) kept.fill("", startLine - 1, endLine);
    const { spans, hasErrors } = await parse(path, kept.join("\n"));
    if (!hasErrors && fitsTogether(spans, reuse))
      return { text, lines, spans: inOrder([...spans, ...reuse.blanked]), hasErrors };
  }
  return { text, lines, ...(await parse(path, text)) };
}

async function parse(path: string, text: string): Promise<Pick<Outline, "spans" | "hasErrors">> {
  const { declarations, errorLine } = await extractFacts(path, text);
  const spans = declarations.flatMap(({ symbol }): Span[] => {
    if (!symbol || symbol.kind === "module") return [];
    return [{ name: symbol.qualifiedName, kind: symbol.kind, startLine: symbol.startLine, endLine: symbol.endLine }];
  });
  return { spans: inOrder(spans), hasErrors: errorLine !== undefined };
}

function inOrder(spans: Span[]): Span[] {
  return spans.sort((a, b) => a.startLine - b.startLine || b.endLine - a.endLine || a.name.length - b.name.length);
}

/** Namesakes are told apart by what follows a `#`, which may depend on their order. */
function nameWithoutRole(name: string): string {
  return name.replace(/(?<=[^.])#[^.]*/g, "");
}

function findUnchanged(old: Outline, text: string, lines: string[]): Reuse {
  const reuse: Reuse = { blanked: [], witnesses: [] };
  const children = childrenByPosition(old.spans);
  const namesakes = new Set(
    old.spans.filter(({ name }) => name !== nameWithoutRole(name)).map(({ name }) => nameWithoutRole(name)),
  );
  const withContents = (span: Span): Span[] => [span, ...(children.get(span) ?? []).flatMap(withContents)];
  const find = finderOf(old, text, lines);

  const visit = (siblings: Span[]): void => {
    let previousShift: number | undefined;
    siblings.forEach((span, index) => {
      const [before, after] = [siblings[index - 1], siblings[index + 1]];
      const contents = withContents(span);
      const standsAlone =
        before !== undefined &&
        after !== undefined &&
        span.kind !== "variable" &&
        before.endLine < span.startLine &&
        span.endLine < after.startLine &&
        !namesakes.has(nameWithoutRole(span.name)) &&
        contents.every(({ name }) => name === span.name || name.startsWith(`${span.name}.`));
      const shift = standsAlone ? find(before.endLine, span, after.startLine) : undefined;
      if (shift !== undefined && previousShift !== undefined && shift === previousShift) reuse.witnesses.pop();
      else if (shift !== undefined) reuse.witnesses.push({ name: before!.name, endLine: before!.endLine + shift });
      previousShift = shift;
      if (shift === undefined) return visit(children.get(span) ?? []);
      reuse.witnesses.push({ name: after!.name, startLine: after!.startLine + shift });
      for (const { name, kind, startLine, endLine } of contents) {
        reuse.blanked.push({ name, kind, startLine: startLine + shift, endLine: endLine + shift });
      }
    });
  };
  visit(children.get(undefined) ?? []);
  return reuse;
}

function childrenByPosition(spans: Span[]): Map<Span | undefined, Span[]> {
  const children = new Map<Span | undefined, Span[]>();
  const open: Span[] = [];
  for (const span of spans) {
    while (open.length > 0 && open.at(-1)!.endLine < span.endLine) open.pop();
    appendTo(children, open.at(-1), span);
    open.push(span);
  }
  return children;
}

/** Makes a function that says by how many lines a stretch of the old version has moved, if it is still there. */
function finderOf(
  old: Outline,
  text: string,
  lines: string[],
): (first: number, span: Span, last: number) => number | undefined {
  const oldStarts = lineStarts(old.lines);
  const starts = lineStarts(lines);
  let searchFromLine = 1;
  return (first, span, last) => {
    const stretch = old.text.slice(oldStarts[first - 1], oldStarts[last]);
    const offset = text.indexOf(stretch, starts[searchFromLine - 1]);
    const line = offset < 0 ? 0 : starts.indexOf(offset, searchFromLine - 1) + 1;
    if (line === 0) return undefined;
    searchFromLine = span.endLine + line - first;
    return line - first;
  };
}

function lineStarts(lines: string[]): number[] {
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1)! + line.length + 1);
  return starts;
}

function fitsTogether(parsed: Span[], { blanked, witnesses }: Reuse): boolean {
  const byName = new Map(parsed.map((span) => [span.name, span]));
  const parsedNames = new Set(parsed.map(({ name }) => nameWithoutRole(name)));
  const isFound = (witness: Partial<Span>): boolean => {
    const span = byName.get(witness.name!);
    return span !== undefined && (span.startLine === witness.startLine || span.endLine === witness.endLine);
  };
  return witnesses.every(isFound) && !blanked.some(({ name }) => parsedNames.has(nameWithoutRole(name)));
}
