/** The regular English forms by which Rails and Laravel derive names. An irregular word is left as it is. */

export function singular(word: string): string {
  return word
    .replace(/people$/, "person")
    .replace(/(?<=[^aeiou])ies$/, "y")
    .replace(/(?<=ss|x|ch|sh|alias|status)es$|(?<![su])s$/, "");
}

export function plural(word: string): string {
  if (singular(word) !== word) return word;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : word + (/(?:s|x|ch|sh)$/.test(word) ? "es" : "s");
}

/** `line_item` is `LineItem`. */
export function camelized(name: string): string {
  return name.replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
}
