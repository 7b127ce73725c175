import type { Dynamics } from "../support/dynamics";
import { STANDARD_MODULES } from "./standard-modules";
import { pythonStatements, SELF_CONTAINED_DECORATOR } from "./statements";

const EXTENSION_SOURCE = /\.(c|cc|cpp|cxx|h|hpp|pyx|pxd|pxi|rs|f90|so|pyd|dll|dylib|pth)$|^setup\.py$/i;

function isPackageFile(path: string): boolean {
  return /(^|\/)__init__\.py$/.test(path);
}

export const pythonDynamics: Dynamics = {
  statements: pythonStatements,
  stringOrComment: /("""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')|#[^\n]*/gs,
  isLooselyBound: true,
  isSpecialName: (name) => /^__\w+__$/.test(name),
  mayBeRegistered: (head) =>
    [...head.matchAll(/@\s*([\w.]*)/g)].some(([, name]) => !SELF_CONTAINED_DECORATOR.test(name!)),
  isStandardModule: (specifier) => STANDARD_MODULES.has(specifier.split(".")[0]!),
  dottedName: (path) => path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", "."),
  isLibraryModule(path, text, hasFile) {
    const isInPackage = hasFile(path.replace(/[^/]+$/, "__init__.py"));
    return isInPackage && !isPackageFile(path) && !`${path} ${text}`.includes("__main__");
  },
  isPackageFile,
  isLoadedUnseen: (path) => EXTENSION_SOURCE.test(path),
  names: {
    doc: "__doc__",
    publicNames: "__all__",
    forLoader: ["__path__"],
    ofHeirs: ["__subclasses__", "__init_subclass__"],
  },
};
