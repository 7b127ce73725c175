import { isTemplate } from "../languages/registry";
import { spellsTemplateKey } from "../languages/template-keys";
import type { SourcePlace } from "../model/views";
import { BufferLines } from "./buffer-lines";
import type { QueryContext } from "./protocol";
import { type Cursor, symbolsAt } from "./symbols-at";

/** A use stands at its call, and a formatter may have put the string this many lines below. */
const MOST_LINES_BELOW = 2;

/** What a string names: a URL's handler, a route by its name, a template, or code by its dotted path. */
export function stringTargets(
  { project }: QueryContext,
  file: string,
  text: string,
  bufferLine: number,
  spelled: string,
): SourcePlace[] {
  const { graph, unread } = project;
  const line = graph.file(file) && new BufferLines(project.readSource(file), text).toIndexed(bufferLine);
  if (!line || spelled === "") return [];
  const isNear = (place: { line: number }): boolean => place.line <= line && line <= place.line + MOST_LINES_BELOW;
  const fixedParts = spelled.replace(/[?#].*/, "").split(/\$?\{[^}]*\}|%\w/);
  const uses = graph
    .keyUses()
    .filter(
      (use) =>
        use.file === file &&
        isNear(use) &&
        (use.channel === "http"
          ? spelled.includes("/") && fixedParts.every((part) => use.key.includes(part))
          : use.key === spelled || (use.channel === "template" && spellsTemplateKey(spelled, use.key))),
    );
  const handlerOf = (id: string): string => graph.entryPoints().find((entry) => entry.id === id)?.handler ?? id;
  const keyed = uses
    .slice(-1)
    .flatMap(({ channel, targets }) => (channel === "http" ? targets.map(handlerOf) : targets));
  const dotted = graph
    .symbolsIn(file)
    .filter(({ kind, startLine, endLine }) => kind === "module" || (startLine <= line && line <= endLine))
    .flatMap(({ id }) => graph.edgesFrom(id))
    .flatMap(({ channel, to }) =>
      channel === "dotted-name" && spelled.split(/[.:]/).at(-1) === graph.symbol(to)!.name ? to : [],
    );
  const templates = unread
    .files()
    .filter(({ kind, path }) => kind === "template" && `/${path}`.endsWith(`/templates/${spelled}`));
  return [
    ...[...new Set([...keyed, ...dotted])].map((id) => {
      const symbol = graph.symbol(id)!;
      return { file: symbol.file, line: Math.max(1, symbol.line), column: symbol.column };
    }),
    ...(keyed.length > 0 ? [] : templates).map(({ path }) => ({ file: path, line: 1 })),
  ];
}

/** What a word of a template means: a member, a tag, a filter. No language server knows. */
export async function templateTargets(context: QueryContext, cursor: Cursor): Promise<SourcePlace[]> {
  const { symbols = [], on } = isTemplate(cursor.file) ? await symbolsAt(context, cursor) : {};
  return on === "use" ? symbols.map(({ file, line, column }) => ({ file, line: Math.max(1, line), column })) : [];
}
