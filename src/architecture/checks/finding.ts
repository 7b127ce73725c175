import type { ConfigProblem, LoadedConfig } from "../../config/load-config";
import type { KeyPath, Severity } from "../../config/settings";
import type { ImportEdge } from "../../model/graph";

/** In the order in which they run. */
export const CHECK_NAMES = ["cycles", "layering", "rules", "dead_code", "churn", "hubs", "complexity"] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

/** Each kind of finding, with what it means. */
export const RULES = {
  config: "The configuration or the baseline has a problem.",
  cycles: "Modules or functions depend on each other in a cycle.",
  layering: "A lower layer imports or calls a higher one.",
  "layering-possible-call": "A lower layer may call a higher one through an override or a callback.",
  "layering-runtime-only": "A test saw a lower layer call a higher one, which the source does not show.",
  churn: "A file is changed very often.",
  hubs: "A symbol has very many callers.",
  complexity: "A function has a high cyclomatic complexity.",
  rules: "An import or a call breaks a rule of the project's architecture.",
  "rules-runtime-only": "A test saw a call that breaks a rule, which the source does not show.",
  "dead-code": "No entry point reaches the code.",
  dependencies: "A dependency is declared and not used, or imported and not declared.",
} as const;

export interface Place {
  /** Relative to the root. */
  file: string;
  /** From 1. */
  line: number;
  /** From 0, in UTF-16 code units. */
  column: number;
}

/** What the command line prints and the Problems panel shows. */
export interface Finding extends Place {
  rule: keyof typeof RULES;
  severity: Severity;
  message: string;
  /** The other end, or the rest of a loop. */
  related: (Place & { message: string })[];
  /** Names the finding without any line, so that it stays the same when code moves. Empty for the rule `config`. */
  fingerprint: string;
  /** The symbol or module to show in a graph. */
  symbol?: string;
  /** Of a cycle. What is left of a baselined cycle after part of it was untangled is not new. */
  members?: string[];
  /** Of an import: what it takes from the module. Another name from a baselined module is new. */
  names?: string[];
}

/** `*` stands for the module as a whole. */
export function importedNames(statement: readonly Pick<ImportEdge, "name">[]): string[] {
  return [...new Set(statement.map(({ name = "*" }) => name))].sort();
}

/** A module's own line is 0, which no editor can show. */
export function placeOf({ file, line, column }: Place): Place {
  return { file, line: Math.max(1, line), column };
}

export function configFinding({ severity, file, line, message }: ConfigProblem): Finding {
  return { rule: "config", severity, file, line, column: 0, message, related: [], fingerprint: "" };
}

export function configWarning(config: LoadedConfig, key: KeyPath, message: string): Finding {
  return configFinding({ severity: "warning", file: config.file!, line: config.lineOf(key), message });
}
