/** The languages that are traced, and their statements. Indexing needs none of this, so it is read on demand. */
import type { SymbolFacts } from "../model/facts";
import type { Statement } from "../model/statements";
import { treeReaderFor } from "./parsing/trees";
import { python } from "./python";
import { pythonDynamics } from "./python/dynamics";
import { extensionOf, isLoadable, languageOf } from "./registry";
import type { Dynamics } from "./support/dynamics";
import { statementsIn } from "./support/statements";
import { typescript } from "./typescript";
import { scriptDynamics } from "./typescript/dynamics";

/** By family. */
export const DYNAMICS: ReadonlyMap<string, Dynamics> = new Map([
  [python.family.id, pythonDynamics],
  [typescript.family.id, scriptDynamics],
]);

/** Undefined for a file whose language is not traced. */
export function dynamicsOf(path: string): Dynamics | undefined {
  return isLoadable(path) ? DYNAMICS.get(languageOf(path)!.family.id) : undefined;
}

export function isPackageFile(path: string): boolean {
  return dynamicsOf(path)?.isPackageFile?.(path) ?? false;
}

/** Both give nothing for a file whose language is not traced. */
export interface StatementReader {
  statements(path: string, source: string): Statement[];
  /** For a text that no graph holds. The module comes first. */
  symbols(path: string, source: string): SymbolFacts[];
}

/** Loads the grammars of these files, and so reads any file with one of their endings. */
export async function statementReaderFor(paths: readonly string[]): Promise<StatementReader> {
  const readers = new Map<string, StatementReader>();
  for (const [extension, sample] of new Map(paths.map((path) => [extensionOf(path), path]))) {
    const dynamics = dynamicsOf(sample);
    if (!dynamics) continue;
    const read = await treeReaderFor(sample);
    readers.set(extension, {
      statements: (_, source) => statementsIn(read(source).mended(), dynamics.statements),
      symbols: (path, source) =>
        languageOf(path)!
          .extract(read(source).mended(), path)
          .declarations.flatMap(({ symbol }) => symbol ?? []),
    });
  }
  return {
    statements: (path, source) => readers.get(extensionOf(path))?.statements(path, source) ?? [],
    symbols: (path, source) => readers.get(extensionOf(path))?.symbols(path, source) ?? [],
  };
}
