import { InvalidArgumentError, Option } from "commander";
import { type Evidence, EVIDENCE_LEVELS, PROVENANCES, SYMBOL_KINDS } from "../model/graph";

/** Declared on the program, so every command has them. Read them with `command.optsWithGlobals()`. */
export interface CommonOptions {
  root?: string;
  store?: string;
}

/** A parser for an option's value. */
export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

/** A parser for an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function provenanceOption(): Option {
  return new Option("--provenance <source>", "which calls count (default: any)").choices(PROVENANCES);
}

export function kindOption(): Option {
  return new Option("--kind <kind>", "only symbols of this kind").choices(SYMBOL_KINDS);
}

export function evidenceOption(): Option {
  const description = "which static calls count, of exact,possible,guess (default: exact,possible)";
  return new Option("--evidence <levels>", description).argParser((value) => {
    const levels = value.split(",").map((level) => level.trim() as Evidence);
    if (levels.every((level) => EVIDENCE_LEVELS.includes(level))) return levels;
    throw new InvalidArgumentError(`Give any of ${EVIDENCE_LEVELS.join(",")}, with commas.`);
  });
}
