import { hashSource } from "../../indexing/changes";
import type { FileFlow } from "../../languages/support/flow";
import { getOrCreate } from "../../model/collections";
import { Collection } from "../../runners/pytest/collection";
import type { StartupTrace, TestTrace, TracedSource, TracedState } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import type { GraphReader } from "../../store/graph-reader";
import type { Comparison } from "../comparison";
import { changedLines } from "./changed-lines";
import { NamedFiles } from "./named-files";
import { Outlines } from "./outlines";
import { UnreadUsers } from "./unread-users";

/** A comparison, with all that the rules of one selection read of it. Each part is worked out once. */
export class Scene {
  readonly graph: GraphReader;
  readonly outlines: Outlines;
  readonly earlierOutlines: Outlines;
  readonly collection: Collection;
  readonly traces: readonly TestTrace[];
  readonly startups: readonly StartupTrace[];
  readonly named: NamedFiles;
  readonly unread: UnreadUsers;
  private readonly flows = new Map<string, FileFlow | null>();
  private readonly importers = new Map<string, string[]>();
  private readonly lines = new Map<string, ReadonlySet<number> | null>();
  private readonly sources = new Map<TracedState, Map<string, TracedSource | null>>();

  constructor(readonly comparison: Comparison) {
    const { before, after } = comparison;
    const { runtime } = after;
    this.graph = after.graph;
    this.outlines = new Outlines(after, comparison.reader);
    this.earlierOutlines = new Outlines(before, comparison.reader);
    this.collection = new Collection(after.root);
    this.traces = runtime.tests().map(({ id }) => runtime.traceOf(id)!);
    this.startups = runtime.startupTraces();
    this.named = new NamedFiles(after, this.outlines, this.collection, this.startups);
    this.unread = new UnreadUsers(after, this.outlines);
  }

  /** The files whose loading runs an import of this one, now or later. */
  importersOf(file: string): readonly string[] {
    return getOrCreate(this.importers, file, () => [
      ...new Set(this.graph.importersOf(file).flatMap((edge) => (edge.typeOnly ? [] : [edge.file]))),
    ]);
  }

  /** Why the file cannot be loaded after the change, as a clause. */
  problemOf(path: string): string | undefined {
    const file = this.graph.file(path);
    if (!file || file.problem) return file?.problem;
    const problem = this.flowOf(path, this.outlines.text(path))?.problem;
    return problem && `it has ${problem}`;
  }

  /**
   * The lines where a function, as a run saw it, parts from what it was before the change or is after. Null for any.
   * @param seenIn The run whose lines are to be compared with them. It must have seen the same file.
   */
  editedLines(state: TracedState, seenIn: TracedState, id: string): ReadonlySet<number> | null {
    const file = fileOfNode(id);
    const [source, seen] = [this.sourceAt(state, file), this.sourceAt(seenIn, file)];
    if (!source?.executable || !seen?.executable || seen.hash !== source.hash) return null;
    return getOrCreate(this.lines, `${source.hash} ${id}`, () => {
      const { before, after } = this.comparison;
      const span = source.symbols.find((symbol) => symbol.id === id);
      if (!span) return null;
      const texts = [this.earlierOutlines.text(file), this.outlines.text(file)];
      // A trace from another machine comes without its copy of the file.
      const text = texts.find((each) => hashSource(each) === source.hash) ?? source.readText();
      const traced = text && this.flowOf(file, text)?.functionIn(span.startLine, span.endLine);
      const executable = new Set(source.executable);
      const lines = [before, after].map(({ graph }, side) => {
        const symbol = graph.symbol(id);
        const other = symbol && this.flowOf(file, texts[side]!)?.functionIn(symbol.startLine, symbol.endLine);
        return traced && other ? changedLines(traced, other, executable) : undefined;
      });
      const all = lines[0] && lines[1] ? [...lines[0], ...lines[1]] : [];
      return all.length > 0 ? new Set(all) : null;
    });
  }

  private sourceAt(state: TracedState, file: string): TracedSource | null {
    const known = getOrCreate(this.sources, state, () => new Map<string, TracedSource | null>());
    return getOrCreate(known, file, () => this.comparison.after.runtime.sourceAt(state, file) ?? null);
  }

  private flowOf(path: string, text: string): FileFlow | null {
    return getOrCreate(this.flows, `${path}\n${text}`, () => this.comparison.readFlow(path, text) ?? null);
  }
}
