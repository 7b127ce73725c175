import assert from "node:assert/strict";
import fc from "fast-check";
import { extractorFor } from "../../src/languages/extract-facts";
import { CellPlaces } from "../../src/languages/notebook/cell-places";

const COMMON = [
  "<a ",
  "<B ",
  "</a>",
  "</B>",
  "/>",
  ">",
  "<!--",
  "-->",
  '"',
  "'",
  "`",
  "${",
  "{",
  "}",
  "{{",
  "}}",
  "(",
  ")",
  "[",
  "]",
  "=",
  ".",
  "|",
  ",",
  "/",
  "\\",
  " ",
  "\n",
  "é",
  "😀",
  "a",
  "f(x)",
  "a.b",
];

/** What each reader looks for, to be put together in any order. */
const PIECES: Record<string, string[]> = {
  "a.vue": [
    "<template>",
    "</template>",
    "<script setup>",
    "<script>",
    "</script>",
    "<style>",
    "v-bind(",
    ' v-for="',
    " in ",
    ' @c="',
    ' :d="',
    ' #s="',
    " v-[",
    "<slot ",
    "&amp;",
    "export default {",
    "methods:",
    "defineProps<",
  ],
  "a.svelte": [
    "<script>",
    "</script>",
    "{#each ",
    " as ",
    "{#if ",
    "{:else}",
    "{/if}",
    "{#await ",
    " then ",
    "{:then ",
    "{#snippet ",
    "{@const ",
    " on:c=",
    " bind:v",
    " let:i",
    " use:u",
    "{...",
    "$a",
  ],
  "a.astro": [
    "---\n",
    "\n---",
    "<script>",
    "</script>",
    "<>",
    "</>",
    "&&",
    "=>",
    "return ",
    "{...",
    "interface Props {",
  ],
  "a.ipynb": [
    '{"cells":[',
    '{"cell_type":"code","source":["',
    '"]}',
    '","',
    "\\n",
    "\\u00e9",
    "\\u",
    "%%time",
    "%m",
    "!",
    "?",
    "def f():",
    "]}",
  ],
  "templates/a.html": [
    "{%",
    "%}",
    "{#",
    "#}",
    "{% for ",
    " in ",
    "{% endfor %}",
    "{% macro ",
    "{% endmacro %}",
    "{% include ",
    "{% from ",
    " import ",
    "{% with ",
    " as ",
    "{% load ",
    "{% url ",
    "{% raw %}",
    "url_for(",
    "../",
  ],
  "views/a/b.html.erb": ["<%", "<%=", "%>", " do |", " end", "render ", "partial: ", "@a", ":s", "A::B", ".each"],
  "views/a.blade.php": [
    "@if(",
    "@foreach(",
    " as ",
    "@endforeach",
    "@include(",
    "@php",
    "{{--",
    "--}}",
    "{!!",
    "<x-a",
    ' :b="',
    "$a",
    "->",
    "A\\B::",
    "route(",
  ],
  "resources/templates/a.html": [' th:each="', ' th:object="', ' th:replace="', "*{", "~{", "::", "[[", "]]"],
  "a.component.html": [
    ' *ngFor="',
    "let a of ",
    " as ",
    ";",
    ' (c)="',
    ' [d]="',
    " #r",
    "@if (",
    "@for (",
    ") {",
    "@let a =",
  ],
};

describe("the readers of components, notebooks and templates", () => {
  for (const [path, own] of Object.entries(PIECES)) {
    it(`puts all that it finds in any ${path} inside the file`, async () => {
      const extract = await extractorFor(path);
      const texts = fc
        .array(fc.constantFrom(...COMMON, ...own, ...own), { maxLength: 60, size: "max" })
        .map((pieces) => pieces.join(""));
      const holds = (text: string) => {
        const { sites, declarations, keys = [] } = extract(text);
        const lines = text.split("\n");
        const symbols = declarations.slice(1).flatMap(({ symbol }) => symbol ?? []);
        for (const { line, column } of [...sites, ...keys, ...symbols]) {
          assert.ok(column >= 0 && column <= lines[line - 1].length, `${line}:${column}`);
          if (path.endsWith("nb")) assert.ok(new CellPlaces(text).inCell({ line, column }));
        }
        assert.equal(new Set(symbols.map(({ qualifiedName }) => qualifiedName)).size, symbols.length);
        declarations.forEach(({ parent }, index) => assert.ok(parent < index));
      };
      fc.assert(fc.property(texts, holds), { seed: 19, numRuns: Number(process.env.CALLWEAVE_TEST_RUNS ?? 200) });
    });

    it(`gets through ${path} where things open without end`, async () => {
      const extract = await extractorFor(path);
      for (const piece of ["<a>", "{", "{{ a.", "<a b={<a ", own.join("")]) {
        const { declarations } = extract(own[0] + piece.repeat(10_000 / piece.length));
        assert.equal(declarations[0].kind, "module");
      }
    });
  }
});
