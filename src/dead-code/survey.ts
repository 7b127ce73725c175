import type { Project } from "../graph/project";
import { PACKAGING, packagingOf } from "../languages/packaging";
import type { PackageFacts, Packaging } from "../languages/support/packaging";
import { getOrCreate, groupBy } from "../model/collections";
import type { GraphFile, GraphSymbol, ImportEdge, StaticEdge } from "../model/graph";
import { readWorkingFile } from "../platform/working-file";

export interface Package extends PackageFacts {
  packaging: Packaging;
  /** Its source files, without those of packages inside it. */
  files: string[];
}

/** The whole graph in memory, which a walk over all of it asks too often to ask the store. */
export class Survey {
  readonly files: ReadonlyMap<string, GraphFile>;
  readonly symbols: ReadonlyMap<string, GraphSymbol>;
  readonly children: ReadonlyMap<string | undefined, GraphSymbol[]>;
  readonly edgesFrom: ReadonlyMap<string, StaticEdge[]>;
  readonly overridesOf: ReadonlyMap<string, StaticEdge[]>;
  readonly imports: readonly ImportEdge[];
  readonly packages: Package[];
  private readonly lines = new Map<string, string[]>();

  constructor(readonly project: Project) {
    const { graph } = project;
    this.files = new Map(graph.files().flatMap((file) => (file.status === "skipped" ? [] : [[file.path, file]])));
    this.symbols = new Map([...graph.allSymbols(), ...graph.allSymbols("route")].map((symbol) => [symbol.id, symbol]));
    this.children = groupBy(this.symbols.values(), ({ parent }) => parent);
    const overrides = graph.allEdges("overrides");
    const edges = [
      ...graph.allEdges("calls"),
      ...graph.allEdges("references"),
      ...graph.allEdges("inherits"),
      ...overrides,
    ];
    this.edgesFrom = groupBy(edges, ({ from }) => from);
    this.overridesOf = groupBy(overrides, ({ to }) => to);
    this.imports = graph.allImports();
    this.packages = [...PACKAGING.values()].flatMap((packaging) => this.packagesOf(packaging));
  }

  linesOf(file: string): string[] {
    return getOrCreate(this.lines, file, () => this.project.readSource(file).split("\n"));
  }

  /** The innermost symbol whose code the line is. */
  holderOf(file: string, line: number): string {
    let holder = file;
    for (
      let inner;
      (inner = this.children.get(holder)?.find((each) => each.startLine <= line && line <= each.endLine));
    )
      holder = inner.id;
    return holder;
  }

  private packagesOf(packaging: Packaging): Package[] {
    const sources = [...this.files.keys()].filter((path) => packagingOf(path) === packaging);
    if (sources.length === 0) return [];
    const others = this.project.unread.files().map(({ path }) => path);
    const found = packaging.packagesIn({ sources, others, read: (path) => readWorkingFile(this.project.root, path) });
    const innermostFirst = found.toSorted((a, b) => b.folder.length - a.folder.length);
    const byPackage = groupBy(sources, (path) => innermostFirst.find(({ folder }) => path.startsWith(folder)));
    return found.map((each) => ({ ...each, packaging, files: byPackage.get(each) ?? [] }));
  }
}
