/** Notebooks as people see them, for what shows or searches their text. */
import { CellPlaces } from "./notebook/cell-places";
import { readNotebook, textOf } from "./notebook/cells";
import { isNotebook } from "./registry";

export { type CellPlace } from "./notebook/cell-places";
export { CellPlaces };

export function cellTexts(file: string): string[] {
  return readNotebook(file).cells.map(textOf);
}

/** The text with the same lines. Of a notebook, each line has what its cells say there, and no JSON or outputs. */
export function readableText(path: string, text: string): string {
  if (!isNotebook(path)) return text;
  const pieces = readNotebook(text).cells.flatMap((cell) => [...cell.pieces, { text: "\n", offset: -1 }]);
  let [end, next] = [0, 0];
  return text
    .split("\n")
    .map((line) => {
      let said = "";
      for (end += line.length + 1; next < pieces.length && pieces[next]!.offset < end; next++)
        said += pieces[next]!.text;
      return said.replaceAll("\n", " ").trimEnd();
    })
    .join("\n");
}
