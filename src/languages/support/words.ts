const MAX_NAME_LENGTH = 200;

/** `parseContext`, `@parse_context` and `$ParseContext` all give `parse_context`. */
export function wordsOf(name: string): string {
  const words = name.slice(0, MAX_NAME_LENGTH).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return words.join("_").toLowerCase();
}
