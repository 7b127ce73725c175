import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getOrCreate } from "../../model/collections";
import { foldersAbove } from "../support/folders";
import type { Ecosystem } from "../support/published";

export const npmPackages: Ecosystem = {
  finderIn(root) {
    const names = new Map<string, string | undefined>();
    return (path) => {
      const name = foldersAbove(path)
        .map((folder) => getOrCreate(names, folder, () => nameIn(join(root, folder))))
        .find(Boolean);
      return name ? { ecosystem: "npm", package: name } : undefined;
    };
  },
  linkOf: ({ specifier }) => `npm:${/^(?:@[^/]+\/)?[^/]*/.exec(specifier)![0]}`,
};

function nameIn(folder: string): string | undefined {
  try {
    const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8").trim()) as { name?: unknown };
    return typeof name === "string" ? name : undefined;
  } catch {
    return undefined;
  }
}
