import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { getOrCreate } from "../../model/collections";
import type { Ecosystem } from "../support/published";
import { foldersAbove, inFolder } from "../support/folders";
import { STANDARD_MODULES } from "./standard-modules";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|python)$/;

export const pythonPackages: Ecosystem = {
  finderIn(root, hasFile) {
    const isPackage = (folder: string): boolean => hasFile(inFolder(folder, "__init__.py"));
    const importRoots = new Map<string, boolean>();
    const isImportRoot = (folder: string): boolean =>
      folder === "" ||
      (!isPackage(folder) &&
        (SOURCE_FOLDER.test(folder) || MANIFESTS.some((name) => existsSync(join(root, folder, name)))));
    return (path) => {
      const base = foldersAbove(path).find((folder) => getOrCreate(importRoots, folder, isImportRoot))!;
      const steps = path
        .slice(base ? base.length + 1 : 0)
        .replace(/(?:(?:^|\/)__init__)?\.pyi?$/, "")
        .split("/")
        .filter(Boolean);
      if (base === "" && isPackage("")) {
        return { ecosystem: "python", package: basename(root), module: [basename(root), ...steps].join(".") };
      }
      // Folders before the first `__init__.py` are a namespace, which several projects may share.
      const depth = steps.findIndex((_, at) => isPackage(inFolder(base, steps.slice(0, at + 1).join("/")))) + 1;
      if (depth === 0 && !SOURCE_FOLDER.test(base)) return undefined;
      return { ecosystem: "python", package: steps.slice(0, depth || undefined).join("."), module: steps.join(".") };
    };
  },
  linkOf: ({ specifier, name }) =>
    STANDARD_MODULES.has(specifier.split(".")[0]!) ? undefined : `python:${specifier}${name ? `.${name}` : ""}`,
};
