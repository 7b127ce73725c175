import { compareText } from "../../model/collections";
import { functionOf, lineageOf, parametersOf } from "../test-ids";

/** A shell would split these, or they hold a time or an address and may be others in the next run. */
const FRAGILE_PARAMETERS = /\s|\d\d:\d\d|\d{4}-\d\d-\d\d|[0-9a-f]{8}/;

/**
 * The shortest list of arguments that runs the selected tests. A function stands for its parameters when all are
 * selected, or when their ids cannot be relied on.
 * @param whole Files and functions that are to be collected anew, as they may have other tests or parameters now.
 */
export function argumentsFor(
  selected: ReadonlySet<string>,
  known: Iterable<string>,
  whole: ReadonlySet<string>,
): string[] {
  const partial = new Set([...known].filter((id) => !selected.has(id)).map(functionOf));
  const fragile = new Set([...selected].filter((id) => FRAGILE_PARAMETERS.test(parametersOf(id))).map(functionOf));
  const shortest = [...selected].map((id) => {
    const [file, name] = [lineageOf(id)[0]!, functionOf(id)];
    if (whole.has(file)) return file;
    return whole.has(name) || !partial.has(name) || fragile.has(name) ? name : id;
  });
  const files = [...whole].filter((id) => lineageOf(id).length === 1);
  return [...new Set([...shortest, ...files])].sort(compareText);
}
