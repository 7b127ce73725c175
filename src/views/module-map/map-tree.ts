import type { MapItem, ModuleMap } from "../../model/module-map";

/** Finds its way around the items of a map. It runs in a page too, so it uses nothing of Node. */
export class MapTree {
  readonly ids: string[] = [];
  readonly children: number[][] = [];
  /** The file that each item is or lies in, and -1 for a folder. */
  readonly files: number[] = [];
  private readonly indexes = new Map<string, number>();

  constructor(readonly map: ModuleMap) {
    map.items.forEach(({ name, kind, parent }, index) => {
      const around = map.items[parent]?.kind ?? "folder";
      const separator = around === "folder" ? "" : around === "module" ? "::" : ".";
      this.ids.push((this.ids[parent] ?? "") + separator + name);
      this.indexes.set(this.ids[index]!, index);
      this.children.push([]);
      this.children[parent]?.push(index);
      this.files.push(kind === "module" ? index : (this.files[parent] ?? -1));
    });
  }

  item(index: number): MapItem {
    return this.map.items[index]!;
  }

  /** A folder is found with or without the `/` at its end. */
  find(id: string): number | undefined {
    return this.indexes.get(id) ?? this.indexes.get(`${id}/`);
  }

  fileOf(index: number): MapItem | undefined {
    return this.map.items[this.files[index]!];
  }

  /** From the root down to the item itself. */
  lineage(index: number): number[] {
    return index < 0 ? [] : [...this.lineage(this.item(index).parent), index];
  }
}
