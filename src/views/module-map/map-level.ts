import { getOrCreate } from "../../model/collections";
import type { ViewNode } from "../../model/views";
import { counted } from "../../model/wording";
import type { MapTree } from "./map-tree";

/** One step of drilling: it says which node stands for each item of the map. */
export class MapLevel {
  /** The item that is being looked into. */
  readonly scope: number;
  readonly inside: ViewNode[];
  readonly summary: string;
  private readonly nodes: (ViewNode | undefined)[] = [];
  /** How many files that are not hidden each item holds or lies in. */
  private readonly sizes: number[];

  constructor(
    private readonly tree: MapTree,
    private readonly asked: number,
    showsTests: boolean,
  ) {
    const { items, layers } = tree.map;
    this.sizes = items.map((_, index) =>
      Number(tree.files[index]! >= 0 && (showsTests || !tree.fileOf(index)!.isTest)),
    );
    for (let index = items.length - 1; index > 0; index--) {
      if (tree.item(items[index]!.parent).kind === "folder") this.sizes[items[index]!.parent]! += this.sizes[index]!;
    }
    const isLeaf = asked > 0 && tree.children[asked]!.length === 0;
    this.scope = isLeaf ? tree.item(asked).parent : this.pastLoneFolders(asked);

    const above = new Set([...tree.lineage(this.scope), ...this.splitFoldersIn(this.scope)]);
    const owners: number[] = [];
    const made = new Map<string, ViewNode>();
    const fileCounts = new Map<ViewNode, number>();
    items.forEach(({ parent, kind }, index) => {
      const owner = (owners[index] = above.has(index) || above.has(parent) ? index : owners[parent]!);
      if (kind === "folder" || above.has(index) || this.sizes[index] === 0) return;
      // A neighbour whose files lie in several layers has a node in each.
      const rank = tree.fileOf(index)!.layer ?? layers.length;
      const node = (this.nodes[index] = getOrCreate(made, `${owner} ${rank}`, () => this.nodeFor(owner, rank)));
      if (kind === "module" && node.kind === "folder") fileCounts.set(node, (fileCounts.get(node) ?? 0) + 1);
    });
    for (const [node, count] of fileCounts) node.caption = counted(count, "file");
    this.inside = [...made.values()].filter(({ isOutside }) => !isOutside);
    const isFolder = tree.item(this.scope).kind === "folder";
    this.summary = isFolder ? counted(this.sizes[this.scope]!, "file") : counted(this.inside.length, "symbol");
  }

  /** Undefined for what is hidden, and for the code of the scope itself. */
  nodeOf(index: number): ViewNode | undefined {
    return this.nodes[index];
  }

  /** A folder that holds nothing but one other folder is no step worth a click. */
  private pastLoneFolders(index: number): number {
    const [only, ...others] = this.tree.children[index]!.filter((child) => this.sizes[child]! > 0);
    const isLone = only !== undefined && others.length === 0 && this.tree.item(only).kind === "folder";
    return isLone ? this.pastLoneFolders(only) : index;
  }

  /** A folder whose files lie in several layers belongs in no one band, so its parts are drawn in its place. */
  private splitFoldersIn(scope: number): number[] {
    const { tree } = this;
    const layersIn = (index: number): (number | undefined)[] =>
      tree.item(index).kind === "folder"
        ? [...new Set(tree.children[index]!.flatMap(layersIn))]
        : this.sizes[index]
          ? [tree.item(index).layer]
          : [];
    const split = tree.children[scope]!.filter((child) => layersIn(child).length > 1);
    return split.flatMap((folder) => [folder, ...this.splitFoldersIn(folder)]);
  }

  private nodeFor(owner: number, rank: number): ViewNode {
    const { tree } = this;
    const index = this.pastLoneFolders(owner);
    const { kind, line = 1, name } = tree.item(index);
    const { parent } = tree.item(owner);
    const target = tree.ids[index]!;
    const isOutside = !tree.lineage(parent).includes(this.scope);
    const members = tree.children[index]!.length;
    const isSymbol = kind !== "folder" && kind !== "module";
    const id = `${target}\n${rank}`;
    return {
      id,
      label: isSymbol ? name : isOutside ? target : target.slice(tree.ids[parent]!.length),
      kind,
      target,
      place: kind === "folder" ? undefined : { file: tree.ids[tree.files[index]!]!, line },
      group: { id, label: "" },
      rank,
      detail: target,
      caption: members > 0 ? counted(members, isSymbol ? "member" : "symbol") : isSymbol ? kind : "file",
      centre:
        members > 0
          ? { kind: "modules", subject: target }
          : isSymbol
            ? { kind: "callers", subject: target }
            : undefined,
      isSubject: index === this.asked,
      isTest: tree.fileOf(index)?.isTest,
      isOutside,
    };
  }
}
