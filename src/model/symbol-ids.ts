/** The path in a symbol's id, without a look-up. It ends at its extension, since a folder's name may hold `::` too. */
export function fileOfSymbol(id: string): string {
  const end = /\.\w+::/.exec(id);
  return end ? id.slice(0, end.index + end[0].length - "::".length) : id;
}
