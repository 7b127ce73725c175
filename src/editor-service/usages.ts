import { lookUpSymbol } from "../graph/lookup";
import { unsureAbout } from "../graph/unsure/unsure";
import { type UsagePlace, usagesOf } from "../graph/usages";
import { getOrCreate } from "../model/collections";
import { fileOfSymbol } from "../model/symbol-ids";
import type { Unsure } from "../model/unsure";
import { BufferLines } from "./buffer-lines";
import type { QueryContext } from "./protocol";
import type { Cursor } from "./symbols-at";

/** The field or other member that the word at the cursor defines or names, also as a part of `harbour__name`. */
export function memberAt(
  { project }: QueryContext,
  { file, text, line: inBuffer, word }: Cursor,
  column: number,
): string | undefined {
  const { graph } = project;
  const line = word && graph.file(file) && new BufferLines(project.readSource(file), text).toIndexed(inBuffer);
  if (!word || !line) return undefined;
  const names = new Set([word.text, ...word.text.split("__")].flatMap((name) => [name, name.replace(/_id$/, "")]));
  const places = [...names]
    .flatMap((name) => [...graph.fieldsNamed(name), ...graph.symbolsNamed(name)])
    .flatMap((member) => [
      ...(member.kind === "field" ? [{ ...member, to: member.id, from: member.id }] : []),
      ...graph.usagesOf(member.id),
    ])
    .filter((each) => each.line === line && fileOfSymbol(each.from) === file)
    // The place of a string may be that of its quote.
    .filter((each) => word.column - 1 <= each.column && each.column <= column);
  return places.sort((a, b) => b.column - a.column)[0]?.to;
}

/** @param unsaved the texts of files with unsaved edits, in which the places are given where they are now */
export async function usages(
  { project }: QueryContext,
  id: string,
  unsaved: [file: string, text: string][],
): Promise<{ name: string; places: UsagePlace[]; unsure: Unsure }> {
  const symbol = lookUpSymbol(project, id);
  const [texts, moved] = [new Map(unsaved), new Map<string, BufferLines>()];
  const places = (await usagesOf(project, symbol)).map((place) => {
    const text = texts.get(place.file);
    if (text === undefined) return place;
    const lines = getOrCreate(moved, place.file, (file) => new BufferLines(project.readSource(file), text));
    return { ...place, line: lines.toBuffer(place.line) ?? place.line };
  });
  return { name: symbol.name, places, unsure: unsureAbout(project, symbol) };
}
