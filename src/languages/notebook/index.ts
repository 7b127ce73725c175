/** Jupyter notebooks. Their cells are one Python program, in order, and each place is one in the JSON. */
import type { Language } from "../language";
import { python } from "../python";
import { type Soundness, Translation } from "../support/translation";
import { readNotebook, textOf } from "./cells";

/** The cell magics whose body is still Python. */
const RUNS_PYTHON = /^\s*%%(?:time|timeit|capture|prun|debug)\b/;
/** What IPython takes out before Python sees it. Some magics are followed by code, and some give a value. */
const MAGIC =
  /^([ \t]*(?:[\w, ]+=[ \t]*)?)(?:(%(?:time|timeit|prun)[ \t]+(?!-))|((?:%%?[a-zA-Z]|!(?!=)).*|\?{1,2}[\w.]+$|[\w.]+\?{1,2}$))/gm;

export const notebook: Language = {
  id: "notebook",
  title: "Jupyter notebooks",
  extensions: { ".ipynb": "python" },
  role: "notebook",
  regions: { grammars: ["python"], translate },
  prepareSource: (source) => python.prepareSource!(source),
  extract: (tree, path) => python.extract(tree, path),
  isTestFile: () => false,
  family: python.family,
};

function translate(file: string, isSound: Soundness = () => true): Translation {
  const translation = new Translation(file, "python");
  const { language, cells, errorOffset } = readNotebook(file);
  if (errorOffset !== undefined) translation.noteError(errorOffset);
  for (const cell of /^(?:i?python\d?)?$/.test(language) ? cells : []) {
    const written = textOf(cell);
    if (!cell.isCode || written.trim() === "" || (/^\s*%%/.test(written) && !RUNS_PYTHON.test(written))) continue;
    const code = withoutMagics(written);
    if (!isSound(code)) {
      translation.noteError(cell.pieces[0]!.offset);
      continue;
    }
    let at = 0;
    for (const { text, offset } of cell.pieces) translation.copyAs(code.slice(at, (at += text.length)), offset);
    translation.write("\n");
  }
  return translation;
}

/** Keeps each offset. */
function withoutMagics(code: string): string {
  return code.replace(MAGIC, (_, before: string, prefix?: string, whole?: string) =>
    prefix ? before + (before.includes("=") ? "" : "0;").padEnd(prefix.length) : before + "0".padEnd(whole!.length),
  );
}
