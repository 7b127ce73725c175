import { RUNNER_NAMES } from "../runners/runner-names";
import { InvalidArgumentError, Option } from "commander";
import { EVIDENCE_LEVELS, PROVENANCES, SYMBOL_KINDS } from "../model/graph";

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

export function kindOption(kinds: readonly string[] = SYMBOL_KINDS): Option {
  return new Option("--kind <kind>", "only symbols of this kind").choices(kinds);
}

/** A parser for an option's value: some of the choices, with commas. */
export function listOf<Choice extends string>(choices: readonly Choice[]): (value: string) => Choice[] {
  return (value) => {
    const chosen = value.split(",").map((choice) => choice.trim() as Choice);
    if (chosen.every((choice) => choices.includes(choice))) return [...new Set(chosen)];
    throw new InvalidArgumentError(`Give any of ${choices.join(",")}, with commas.`);
  };
}

export function evidenceOption(): Option {
  const description = "which static calls count, of exact,possible,guess (default: exact,possible)";
  return new Option("--evidence <levels>", description).argParser(listOf(EVIDENCE_LEVELS));
}

export function runnerOption(): Option {
  return new Option("--runner <name>", "the test runner (default: those that the project is set up for)").choices(
    RUNNER_NAMES,
  );
}
