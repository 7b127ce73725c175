import { nearestWord } from "../model/nearest";
import { shortened } from "../model/wording";

export type KeyPath = readonly (string | number)[];
export type Severity = "error" | "warning";
export type Report = (severity: Severity, path: KeyPath, message: string) => void;

/**
 * Reads one value of the file. A missing or wrong value gives the default, so one mistake does not discard the rest.
 * These few readers stand in for a schema library, which every command would have to load.
 */
export type Setting<Value> = (value: unknown, path: KeyPath, report: Report) => Value;

type Settings = Record<string, Setting<unknown>>;
type ValuesOf<Shape extends Settings> = { [Key in keyof Shape]: ReturnType<Shape[Key]> };

export function spellKey(path: KeyPath): string {
  return path.map((part, index) => (typeof part === "number" ? `[${part}]` : index ? `.${part}` : part)).join("");
}

function reportWrongValue(value: unknown, expected: string, path: KeyPath, report: Report): void {
  const found = typeof value === "number" ? String(value) : JSON.stringify(value);
  report("error", path, `${spellKey(path)} must be ${expected}, not ${shortened(found, 60)}.`);
}

function setting<Value>(expected: string, accepts: (value: unknown) => boolean, fallback: Value): Setting<Value> {
  return (value, path, report) => {
    if (value === undefined) return fallback;
    if (accepts(value)) return value as Value;
    reportWrongValue(value, expected, path, report);
    return fallback;
  };
}

export function flag(fallback: boolean): Setting<boolean> {
  return setting("true or false", (value) => typeof value === "boolean", fallback);
}

export function wholeNumber(minimum: number, fallback: number): Setting<number> {
  const accepts = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= minimum;
  return setting(`a whole number of ${minimum} or more`, accepts, fallback);
}

export function text<Fallback extends string | undefined>(
  fallback: Fallback,
  expected = "a string that is not empty",
  accepts: (value: string) => boolean = () => true,
): Setting<string | Fallback> {
  return setting(expected, (value) => typeof value === "string" && value !== "" && accepts(value), fallback);
}

export function oneOf<const Choice extends string, Fallback extends Choice | undefined>(
  choices: readonly Choice[],
  fallback: Fallback,
): Setting<Choice | Fallback> {
  const expected = `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`;
  return setting(expected, (value) => choices.includes(value as Choice), fallback);
}

/** Items that read as undefined are left out. */
export function listOf<Item>(expected: string, item: Setting<Item | undefined>): Setting<Item[]> {
  return (value, path, report) => {
    if (Array.isArray(value)) {
      return value.map((entry, index) => item(entry, [...path, index], report)).filter((entry) => entry !== undefined);
    }
    if (value !== undefined) reportWrongValue(value, expected, path, report);
    return [];
  };
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function table<Shape extends Settings>(shape: Shape): Setting<ValuesOf<Shape>> {
  const known = Object.keys(shape);
  return (value, path, report) => {
    if (value !== undefined && !isTable(value)) reportWrongValue(value, "a table", path, report);
    const given = isTable(value) ? value : {};
    for (const key of Object.keys(given).filter((name) => !known.includes(name))) {
      const nearest = spellKey([...path, nearestWord(key, known)!]);
      const unknown = shortened(spellKey([...path, key]), 120);
      report("warning", [...path, key], `Unknown key ${unknown} is ignored. The nearest known key is ${nearest}.`);
    }
    const values = known.map((key) => [key, shape[key]!(given[key], [...path, key], report)]);
    return Object.fromEntries(values) as ValuesOf<Shape>;
  };
}
