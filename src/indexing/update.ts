import { setImmediate as nextTurn } from "node:timers/promises";
import { link } from "../frameworks/linker/link";
import { languageOf } from "../languages/registry";
import { CallweaveError, messageOf, throwIfCancelled } from "../model/errors";
import { unpack } from "../model/flat";
import type { FileResolution, GraphFile } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import type { SourceFile } from "../resolve/sources";
import type { FileContent, GraphStore } from "../store/graph-store";
import { FIRST_ROUTE_SLOT } from "../store/schema";
import type { Changes, FileVersion } from "./changes";
import { keepWithinHeap } from "./heap-budget";
import type { Listing, ParseResult } from "./parse-job";
import type { ParserPool } from "./parser-pool";
import { libraryBlobName, packedLibraries, type ResolverHost, sourceFileOf } from "./resolver-host";

/** A file's old and new symbols need keys at the same time. */
const MAX_SYMBOLS = FIRST_ROUTE_SLOT / 2;
/** How long resolving may go on before progress, cancelling and questions get a turn. */
const TURN_MS = 40;

/** Takes each write to the store, to make it now or to keep it for later. */
export type Write = (write: () => void) => void;

/** The two steps from changed files to a changed store. */
export class Update {
  private readonly sources: SourceFile[] = [];
  private readonly skipped: string[] = [];

  constructor(
    private readonly store: GraphStore,
    private readonly changes: Changes,
    private readonly write: Write,
  ) {}

  /** Returns how many files it parsed. */
  async parse(pool: ParserPool, { signal, onProgress }: TaskOptions): Promise<number> {
    const { store, changes } = this;
    const versions = new Map(changes.files.map((version) => [version.file.path, version]));
    const jobs = changes.files.flatMap(({ file: { path }, text }) => (text === undefined ? [] : [{ path, text }]));
    const families = [...new Set(jobs.map(({ path }) => languageOf(path)!.family.id))];
    const libraries = families.filter((id) => !store.blobs.has(libraryBlobName(id)));
    const unparsed = libraries.filter((id) => !packedLibraries.has(id)).map((family) => ({ family }));
    for (const { file, stamp, text } of changes.files) if (text === undefined) this.skip(file, stamp);

    let done = 0;
    onProgress?.({ phase: "Parsing", done, total: jobs.length });
    await pool.parseAll(
      [...unparsed, ...jobs],
      (job, result) => {
        if ("family" in job) return this.takeLibrary(job.family, result);
        const version = versions.get(job.path)!;
        this.take(version, result);
        version.text = job.text = "";
        keepWithinHeap();
        onProgress?.({ phase: "Parsing", done: ++done, total: jobs.length });
      },
      signal,
    );
    // No reader sees these, and the resolver needs them before the other writes are made.
    for (const id of libraries) store.blobs.set(libraryBlobName(id), packedLibraries.get(id)!);
    return jobs.length;
  }

  /** Returns how many files it resolved. Once it has begun, the resolver is ahead of the store until all is written. */
  async resolve(host: ResolverHost, { signal, onProgress }: TaskOptions): Promise<number> {
    const { store, changes } = this;
    const wasIndexed = (path: string): boolean => (store.files.get(path)?.file.status ?? "skipped") !== "skipped";
    const removed = [...changes.removed, ...this.skipped].filter(
      (path) => wasIndexed(path) || store.manifests.has(path),
    );
    const manifests = new Map([...changes.manifests].map(([path, { text }]) => [path, text]));
    const files = this.sources.splice(0).sort((a, b) => (a.path < b.path ? -1 : 1));
    this.write(() => {
      for (const [path, manifest] of changes.manifests) store.putManifest(path, manifest);
      for (const path of changes.removed) store.remove(path);
    });

    let turnStart = -Infinity;
    const resolved = await host.update(
      { files, manifests, removed, onDisk: changes.onDisk ?? [] },
      async (path, done, total) => {
        if (performance.now() - turnStart > TURN_MS) {
          onProgress?.({ phase: "Resolving calls", done, total });
          await nextTurn();
          throwIfCancelled(signal);
          turnStart = performance.now();
        }
        return this.resolveFile(host, path);
      },
    );
    this.write(() => {
      if (store.links.isStale) store.links.put(link(store.links.wirings()));
    });
    return resolved;
  }

  private takeLibrary(family: string, result: ParseResult): void {
    if ("problem" in result) {
      throw new CallweaveError("INDEX_FAILED", `The ${family} library summary cannot be read: ${result.problem}.`);
    }
    packedLibraries.set(family, result.packedFacts);
  }

  private take({ file, stamp }: FileVersion, result: ParseResult): void {
    if ("problem" in result) return this.skip({ ...file, status: "skipped", problem: result.problem }, stamp);
    const { symbols, spellings, errorLine } = unpack<Listing>(result.packedListing);
    const content: FileContent = { packedFacts: result.packedFacts, mentions: result.mentions, symbols, spellings };
    if (content.symbols.length > MAX_SYMBOLS) {
      return this.skip({ ...file, status: "skipped", problem: `more than ${MAX_SYMBOLS} symbols` }, stamp);
    }
    const problem = `a syntax error or too deep nesting at line ${errorLine}`;
    const parsed: GraphFile =
      errorLine === undefined
        ? file
        : { ...file, status: "partial", problem: file.problem ? `${problem}; ${file.problem}` : problem };
    this.sources.push(sourceFileOf(file, content));
    this.write(() => this.store.putFile(parsed, stamp, content));
  }

  private skip(file: GraphFile, stamp: string): void {
    this.skipped.push(file.path);
    this.write(() => this.store.putFile(file, stamp));
  }

  /** One file that defeats the resolver is listed as partial, and does not cost the rest of the graph. False if it needs a parser first. */
  private resolveFile(host: ResolverHost, path: string): boolean {
    let resolution: FileResolution = {
      edges: [],
      imports: [],
      doubts: [],
      tally: { resolved: 0, external: 0, unresolved: 0 },
    };
    let failure: string | undefined;
    try {
      resolution = host.resolve(path);
    } catch (error) {
      failure = `its calls could not be resolved (${messageOf(error)})`;
    }
    if (host.disk.isWaiting) return false;
    this.write(() => this.store.putResolution(path, resolution, failure));
    return true;
  }
}
