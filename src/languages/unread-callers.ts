/** Which code an unread file can name, and how it would spell that. */
import { isCompoundName, WORDS } from "../model/spellings";
import { familyOfLanguage } from "./registry";
import type { TextType } from "./unread";

const EMBEDDED: Record<string, string> = {
  typescript: "mdx marko riot gjs gts coffee ejs pug jade res",
  python: "qmd pyx pxd pxi pyw mako",
  ruby: "ru gemspec jbuilder erb haml slim Rakefile",
  jvm: "groovy gradle clj cljc jsp jspx",
  csharp: "cshtml razor aspx fs fsx vb",
  php: "phtml",
  c: "m mm cu cuh zig",
};
const FAMILY_BY_LANGUAGE = new Map(
  Object.entries(EMBEDDED).flatMap(([family, languages]) => languages.split(" ").map((each) => [each, family])),
);
/** It declares every name of its module again, and uses none. */
const STUB_LANGUAGE = "pyi";
/** What templates put their code between, and the values of attributes that hold code. */
const TEMPLATE_CODE =
  /\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|[$#*]\{.*?\}|\s(?:[@:#*([][\w.:-]+[)\]]*|on\w+|[xv]-[\w.:-]+)="[^"]*"/g;
/** What these tags start with is the name of a file, a block or a URL. */
const NAMES_NO_CODE = /\{%-?\s*(?:url|include|extends|static|block|endblock)\s+[^\s%]+/g;

/** The family whose code the file holds, so that any word in it may be one of that family's names. */
export function familyHeldBy({ kind, language }: TextType): string | undefined {
  return FAMILY_BY_LANGUAGE.get(language) ?? (kind === "source" ? familyOfLanguage(language) : undefined);
}

/** `used` stands where a name would: it is called, taken from something, in a template's tag, or of several words. */
export interface WordLines {
  first: number;
  used?: number;
}

/** Each word of an unread file, with the first line that has it. */
export function wordsOf(type: TextType, text: string): Map<string, WordLines> {
  const words = new Map<string, WordLines>();
  if (type.language === STUB_LANGUAGE) return words;
  text.split("\n").forEach((written, index) => {
    // In a notebook, an escape may stand just before a name.
    const line = written.replace(/\\[nt]/g, "  ").replace(NAMES_NO_CODE, "{% ");
    const tags = type.kind === "template" && line.length < 2000 ? [...line.matchAll(TEMPLATE_CODE)] : [];
    for (const { 0: word, index: at } of line.matchAll(WORDS)) {
      let lines = words.get(word);
      if (!lines) words.set(word, (lines = { first: index + 1 }));
      if (lines.used !== undefined) continue;
      const isInTag = tags.some((tag) => tag.index <= at && at < tag.index + tag[0].length);
      const [before, after] = [line.slice(Math.max(0, at - 2), at), line.slice(at + word.length, at + word.length + 1)];
      if (isInTag || isCompoundName(word) || after === "(" || /[\w)\]][.:#]$/.test(before)) lines.used = index + 1;
    }
  });
  return words;
}
