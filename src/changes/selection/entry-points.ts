/** Where the source shows no way in, and yet a test may come: over HTTP, through a command line, or from a framework. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "../../languages/registry";
import { getOrCreate } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { isFolderSetUp } from "../../runners/conventions";
import { fileOfNode } from "../../runtime/traces/records";
import { folderOf } from "./effects";
import { familyOf } from "./other-files";
import type { Scene } from "./scene";

/** `@Name`, `#[name]`, or `[Name]` at the start of a line. */
const ANNOTATION = /(?:(?<![\w"'])@|#\[|^\s*\[)(?:\w+(?:\.|::))*(\w+)/gm;
const COMMENT = /\/\*[^]*?\*\/|^\s*(?:\/\/|#(?!\[)).*/gm;
/** They speak to the compiler or the reader, and register nothing. */
const INERT =
  /^(override|deprecated|obsolete|suppress\w*|n(ot|on)?null\w*|safevarargs|functionalinterface|visiblefortesting|jvm\w+|optin|throws|inline|inlinable|must_use|derive|allow|expect|cfg\w*|doc|repr|non_exhaustive|track_caller|cold|tailrec|available|discardableresult|mainactor|escaping|pure|methodimpl|immutable|protected|interface)$/i;

export class EntryPoints {
  private readonly homes = new Map<string, string>();
  private readonly outsiders = new Map<string, boolean>();
  private testFiles: string[] | undefined;

  constructor(private readonly scene: Scene) {}

  /** The annotation through which a framework may find the symbol. */
  annotationOf({ file, kind, startLine, line, column }: GraphSymbol): string | undefined {
    if (kind === "module") return undefined;
    const lines = this.scene.outlines.lines(file);
    const before = [...lines.slice(startLine - 1, line - 1), lines[line - 1]?.slice(0, column)].join("\n");
    return [...before.replace(COMMENT, "").matchAll(ANNOTATION)]
      .map(([, name]) => name!)
      .find((name) => !INERT.test(name));
  }

  /** The folder of the nearest package around the file that has tests in its language. It is empty or ends in `/`. */
  homeOf(file: string): string {
    const family = familyOf(file);
    const manifests = languageOf(file)?.family.packageFiles ?? [];
    const inFolder = (folder: string): string =>
      getOrCreate(this.homes, `${family} ${folder}`, () => {
        if (folder === "") return folder;
        const isPackage = manifests.some((name) => existsSync(join(this.scene.comparison.after.root, folder, name)));
        const hasTests =
          isPackage && this.allTestFiles().some((path) => path.startsWith(folder) && familyOf(path) === family);
        return hasTests ? folder : inFolder(folderOf(folder.slice(0, -1)));
      });
    return inFolder(folderOf(file));
  }

  /** Whether the test file and its helpers use none of the project's source, so that it must test from outside. */
  testsFromOutside(testFile: string): boolean {
    return getOrCreate(this.outsiders, testFile, () => {
      const { graph } = this.scene;
      const above = this.allTestFiles().filter((path) => isFolderSetUp(path) && testFile.startsWith(folderOf(path)));
      const files = new Set([testFile, ...above.filter((path) => familyOf(path) === familyOf(testFile))]);
      for (const file of files) {
        if (graph.file(file)?.isTest === false) return false;
        for (const { target, typeOnly } of graph.importsIn(file)) if (target && !typeOnly) files.add(target);
        if ([...files].some((path) => graph.file(path)?.isTest === false)) return false;
        for (const { to, evidence } of graph.symbolsIn(file).flatMap(({ id }) => graph.edgesFrom(id)))
          if (evidence === "exact") files.add(fileOfNode(to));
      }
      return true;
    });
  }

  private allTestFiles(): string[] {
    return (this.testFiles ??= this.scene.graph.files().flatMap(({ path, isTest }) => (isTest ? path : [])));
  }
}
