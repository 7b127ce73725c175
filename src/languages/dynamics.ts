/** The languages that are traced, and their statements. Indexing needs none of this, so it is read on demand. */
import type { SymbolFacts } from "../model/facts";
import type { Statement } from "../model/statements";
import { extractorFor } from "./extract-facts";
import { parserFor } from "./parsing/parser";
import { python } from "./python";
import { pythonDynamics } from "./python/dynamics";
import { extensionOf, languageOf } from "./registry";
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
  return DYNAMICS.get(languageOf(path)?.family.id ?? "");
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
    const [language, dynamics] = [languageOf(sample), dynamicsOf(sample)];
    if (!language || !dynamics) continue;
    const [parse, extract] = [await parserFor(language.extensions[extension]!), await extractorFor(sample)];
    readers.set(extension, {
      statements(_, source) {
        const prepared = language.prepareSource?.(source) ?? source;
        const tree = parse(prepared, language.maskSource?.(prepared));
        const repaired = tree.hasErrors ? language.repairSource?.(prepared) : undefined;
        return statementsIn(repaired === undefined ? tree : parse(repaired), dynamics.statements);
      },
      symbols: (_, source) => extract(source).declarations.flatMap(({ symbol }) => symbol ?? []),
    });
  }
  return {
    statements: (path, source) => readers.get(extensionOf(path))?.statements(path, source) ?? [],
    symbols: (path, source) => readers.get(extensionOf(path))?.symbols(path, source) ?? [],
  };
}
