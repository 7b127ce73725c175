import assert from "node:assert/strict";
import fc from "fast-check";
import { outlineOf } from "../../src/history/commits/outline";

const each = (names: string, write: (name: string) => string) => [...names].map(write).join("");

const SOURCES = {
  "a.py": {
    text:
      each("abcd", (name) => `def ${name}():\n    def inner():\n        pass\n    return "${name}"\n\n`) +
      "class Shape:\n" +
      each("efghij", (name) => `    @decorated\n    def ${name}(self):\n        return 1\n\n`) +
      each("klmn", (name) => `def ${name}():\n    pass\n\n`),
    insertions: [
      "",
      "# note",
      "class Other:",
      "def c():\n    pass",
      "    def g(self):\n        pass",
      "@extra",
      "    x = 1",
      "X = 1",
    ],
    wrap: ['"""', '"""'],
  },
  "a.ts": {
    text:
      each("abcd", (name) => `export function ${name}() {\n  function inner() {}\n  return "${name}";\n}\n\n`) +
      "class Shape {\n" +
      each("efghij", (name) => `  ${name}() {\n    return 1;\n  }\n\n`) +
      "}\n" +
      each("klmn", (name) => `const ${name} = () => {\n  go();\n};\n`),
    insertions: ["", "// note", "}\nclass Other {", "function c() {}", "  g() {}", "const x = 1;"],
    wrap: ["/*", "*/"],
  },
};

describe("an outline made from a similar version", () => {
  for (const [path, { text, insertions, wrap }] of Object.entries(SOURCES)) {
    it(`equals a full parse of ${path} after any edits`, async () => {
      const position = fc.nat(text.split("\n").length - 1);
      const edit = fc.oneof(
        fc.tuple(position, fc.constantFrom(...insertions)).map(
          ([at, line]) =>
            (lines: string[]) =>
              lines.toSpliced(at, 0, line),
        ),
        fc.tuple(position, fc.nat(6)).map(
          ([at, count]) =>
            (lines: string[]) =>
              lines.toSpliced(at, count),
        ),
        fc.tuple(position, fc.nat(25)).map(
          ([at, count]) =>
            (lines: string[]) =>
              lines.toSpliced(at + count, 0, wrap[1]!).toSpliced(at, 0, wrap[0]!),
        ),
        fc.constant((lines: string[]) => lines.map((line) => line.replace("Shape", "Figure"))),
      );
      const original = await outlineOf(path, text);
      assert.equal(original.spans.length, 19);
      const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
        const edited = edits.reduce((lines, apply) => apply(lines), original.lines).join("\n");
        assert.deepEqual(
          (await outlineOf(path, edited, original)).spans,
          (await outlineOf(path, edited)).spans,
          edited,
        );
      });
      await fc.assert(property, { seed: 1, numRuns: 400 });
    });
  }

  it("does not parse unchanged definitions again", async () => {
    const { text } = SOURCES["a.py"];
    const original = await outlineOf("a.py", text);
    const marked = original.spans.map((span) => (span.name === "c.inner" ? { ...span, name: "c.reused" } : span));
    const { spans } = await outlineOf("a.py", `# note\n${text}`, { ...original, spans: marked });
    assert.deepEqual(
      spans.find(({ name }) => name === "c.reused"),
      { name: "c.reused", kind: "function", startLine: 13, endLine: 14 },
    );
  });
});
