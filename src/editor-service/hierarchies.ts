import { hierarchyOf } from "../graph/hierarchy";
import { isConstructor } from "../graph/members";
import type { Project } from "../graph/project";
import { unsureAbout } from "../graph/unsure/unsure";
import { getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { UnsurePlace } from "../model/unsure";
import { BufferLines } from "./buffer-lines";
import { type Direction, neighboursOf } from "./calls";
import type { QueryContext } from "./protocol";
import { type Cursor, symbolsAt } from "./symbols-at";
import { describeKnowledge, joined, labelOf } from "./wording";

/** The editor's text of each file that has unsaved edits. */
export type UnsavedTexts = Map<string, string>;

/** An item of the editor's Call or Type Hierarchy. Its lines are those of the editor's text. */
export interface HierarchyEntry extends Pick<
  GraphSymbol,
  "id" | "kind" | "name" | "file" | "line" | "column" | "endLine"
> {
  label: string;
  detail: string;
  /** The calls, in the caller's file. */
  sites: { line: number; column?: number }[];
}

/** Makes entries, moving their lines to where unsaved edits have put them. */
class Entries {
  private readonly buffers = new Map<string, BufferLines>();

  constructor(
    private readonly project: Project,
    private readonly unsaved: UnsavedTexts,
  ) {}

  of(symbol: GraphSymbol, note?: string): HierarchyEntry {
    const { id, kind, name, file, column } = symbol;
    const line = this.lineIn(file, Math.max(symbol.line, 1));
    const endLine = Math.max(line, this.lineIn(file, symbol.endLine));
    return {
      id,
      kind,
      name,
      file,
      line,
      column,
      endLine,
      label: labelOf(symbol),
      detail: joined(note, file),
      sites: [],
    };
  }

  /** It is no symbol, so it has no id and nothing unfolds below it. */
  ofUnsure({ file, line: saved, why }: UnsurePlace): HierarchyEntry {
    const line = this.lineIn(file, saved);
    const place = { file, line, column: 0, endLine: line, sites: [{ line }] };
    return { id: "", kind: "module", name: "", label: `unsure: ${file}:${saved}`, detail: why, ...place };
  }

  lineIn(file: string, line: number): number {
    const text = this.unsaved.get(file);
    if (text === undefined) return line;
    const lines = getOrCreate(this.buffers, file, () => new BufferLines(this.project.readSource(file), text));
    return lines.toBuffer(line) ?? line;
  }
}

/** What a hierarchy that starts at the cursor is about. Of types, a method stands for the chain of its overrides. */
export async function hierarchyRoots(
  context: QueryContext,
  of: "calls" | "types",
  cursor: Cursor,
  unsaved: UnsavedTexts,
): Promise<HierarchyEntry[]> {
  const { project } = context;
  const { symbols, byNameOnly } = await symbolsAt(context, cursor);
  const entries = new Entries(project, unsaved);
  if (byNameOnly) return [];
  if (of === "calls") return symbols.map((symbol) => entries.of(symbol));
  return symbols
    .map((symbol) => (isConstructor(symbol) && project.graph.symbol(symbol.parent!)) || symbol)
    .flatMap((symbol) => (symbol.kind === "class" || symbol.kind === "method" ? entries.of(symbol) : []));
}

export function hierarchyCalls(
  { project }: QueryContext,
  id: string,
  direction: Direction,
  unsaved: UnsavedTexts,
): HierarchyEntry[] {
  const subject = project.graph.symbol(id);
  if (!subject) return [];
  const entries = new Entries(project, unsaved);
  const known = neighboursOf(project, subject, direction).neighbours.map(({ symbol, edge }) => {
    const caller = direction === "callers" ? symbol : subject;
    // A stale call has lost its line, and the editor shows no call that has none.
    const sites = edge.sites.map(({ line = Math.max(caller.line, 1), column }) => ({
      line: entries.lineIn(caller.file, line),
      column,
    }));
    return { ...entries.of(symbol, describeKnowledge(edge)), sites };
  });
  const unsure = direction === "callers" ? unsureAbout(project, subject).places : [];
  return [...known, ...unsure.map((place) => entries.ofUnsure(place))];
}

export function hierarchyTypes(
  { project }: QueryContext,
  id: string,
  side: "parents" | "children",
  unsaved: UnsavedTexts,
): HierarchyEntry[] {
  const subject = project.graph.symbol(id);
  const entries = new Entries(project, unsaved);
  const relatives = subject ? hierarchyOf(project.graph, subject)[side] : [];
  return relatives.filter(({ depth }) => depth === 1).map(({ symbol }) => entries.of(symbol));
}
