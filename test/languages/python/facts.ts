import { parserFor } from "../../../src/languages/parsing/parser";
import { python } from "../../../src/languages/python";

export async function factsOf(lines: string[], path = "a.py") {
  return python.extract((await parserFor("python"))(lines.join("\n")), path);
}

/** The file's symbols by qualified name. The module's is empty. */
export async function symbolsOf(lines: string[], path?: string) {
  const { declarations } = await factsOf(lines, path);
  return Object.fromEntries(declarations.flatMap(({ symbol }) => (symbol ? [[symbol.qualifiedName, symbol]] : [])));
}
