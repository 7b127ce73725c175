import type { ChangeType, Commit, CommitRecord, SymbolChange } from "./records";
import { symbolId } from "../../model/graph";

/** One commit's change to one file or symbol. */
export interface Change {
  commit: Commit;
  type: ChangeType;
  /** The id that the file or symbol had after this commit. */
  id: string;
  /** Left out for a file that was not parsed. */
  lines?: { added: number; removed: number };
}

/** One file or symbol through all its names. */
interface Lineage {
  /** Oldest first. */
  changes: Change[];
}

interface FileLineage extends Lineage {
  symbols: Names<Lineage>;
}

/**
 * What each name stands for. A name that was renamed away keeps standing for the same thing until something new takes
 * it, because a branch that forked before the rename goes on using it.
 */
class Names<Value> {
  private readonly values = new Map<string, Value>();
  private readonly vacated = new Set<string>();

  constructor(private readonly create: () => Value) {}

  get(name: string): Value | undefined {
    return this.values.get(name);
  }

  /** What a change of this type to the name continues. Something deleted and added again carries on. */
  origin(name: string, type: ChangeType): Value {
    if (!this.values.has(name) || (type === "added" && this.vacated.has(name))) this.assign(name, this.create());
    return this.values.get(name)!;
  }

  vacate(name: string): void {
    this.vacated.add(name);
  }

  assign(name: string, value: Value): void {
    this.values.set(name, value);
    this.vacated.delete(name);
  }
}

/** The changes to each file and symbol, under the name that it has at HEAD. */
export class HistoryIndex {
  private readonly files = new Names<FileLineage>(() => ({
    changes: [],
    symbols: new Names<Lineage>(() => ({ changes: [] })),
  }));

  /** @param commits Newest first. */
  constructor(commits: readonly Commit[], records: ReadonlyMap<string, CommitRecord>) {
    for (const commit of commits.toReversed()) this.apply(commit, records.get(commit.id)!);
  }

  /** Newest first. The empty name stands for the file. */
  changesOf(file: string, qualifiedName = ""): Change[] {
    const lineage = this.files.get(file);
    return (qualifiedName === "" ? lineage : lineage?.symbols.get(qualifiedName))?.changes.toReversed() ?? [];
  }

  /** Every old name is looked up before any new one is given, since a commit may swap names. */
  private apply(commit: Commit, { files, symbols = [] }: CommitRecord): void {
    const lineages = files.map(({ path, formerPath, type }) => this.files.origin(formerPath ?? path, type));
    for (const { formerPath } of files) if (formerPath !== undefined) this.files.vacate(formerPath);
    const wholeFiles = new Map(symbols.filter(({ name }) => name === "").map((change) => [change.file, change]));
    files.forEach(({ path, type }, file) => {
      if (type === "renamed") this.files.assign(path, lineages[file]!);
      lineages[file]!.changes.push({ commit, type, id: path, lines: wholeFiles.get(file) });
    });

    const changes = symbols.filter(({ name }) => name !== "");
    const namesIn = ({ file }: Pick<SymbolChange, "file">): Names<Lineage> => lineages[file]!.symbols;
    const origins = changes.map(({ from, ...own }) => namesIn(from ?? own).origin((from ?? own).name, own.type));
    for (const { from } of changes) if (from) namesIn(from).vacate(from.name);
    const formerNames = new Map(changes.map(({ file, name, from }) => [`${file} ${name}`, from?.name]));
    changes.forEach((change, index) => {
      const { type, file, name, added, removed } = change;
      if (type === "renamed") namesIn(change).assign(name, origins[index]!);
      if (added + removed === 0 && cameWithContainer(change, formerNames)) return;
      origins[index]!.changes.push({ commit, type, id: symbolId(files[file]!.path, name), lines: change });
    });
  }
}

/** A method has not itself been renamed when its class was. */
function cameWithContainer({ file, name, from }: SymbolChange, formerNames: Map<string, string | undefined>): boolean {
  const dot = name.lastIndexOf(".");
  const formerContainer = dot < 0 ? undefined : formerNames.get(`${file} ${name.slice(0, dot)}`);
  return from?.file === file && formerContainer !== undefined && from.name === formerContainer + name.slice(dot);
}
