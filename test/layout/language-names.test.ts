import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { LANGUAGES } from "../../src/languages/registry";

const SOURCE = join(__dirname, "..", "..", "src");
const HOMES = /^(?:languages|frameworks|runners)\//;
const IDS = new Set(LANGUAGES.map(({ id }) => id));
/** These are ordinary words too. They count where the code beside them speaks of a language. */
const ALSO_WORDS = new Set(["c", "go"]);
/** Where `python` is the option or the setting for an interpreter. */
const TAKES_INTERPRETER = /^(?:extension\/tracing\/|cli\/commands\/runtime|runtime\/launch\/)/;
const ENDINGS = new Set(LANGUAGES.flatMap(({ extensions }) => Object.keys(extensions)));
const OWN_FOLDER = /\/languages\/(?!support\/|parsing\/)([^/]+)(\/|$)/;

/** Each with its reason. */
const EXCEPTIONS: Record<string, string> = {
  "architecture/rules/imported/import-linter.ts": "it reads the configuration of a tool for Python",
  "architecture/rules/imported/tach.ts": "it reads the configuration of a tool for Python",
  "extension/navigation/hierarchies.ts": "it takes the lead from one language's own extension",
};

/** What the code, apart from its comments and sentences, has to say of a language. */
function languagesNamedIn(text: string) {
  const found: string[] = [];
  const visit = (node: ts.Node) => {
    if (ts.isRegularExpressionLiteral(node) && /__init__|\\\.py\b/.test(node.text)) found.push(node.text);
    if (ts.isStringLiteralLike(node) && namesOne(node)) found.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile("file.ts", text, ts.ScriptTarget.Latest, true));
  return found;
}

function namesOne({ text, parent }: ts.StringLiteralLike) {
  if (ts.isImportDeclaration(parent)) {
    const [, folder = "", slash] = OWN_FOLDER.exec(text) ?? [];
    return slash === "/" || IDS.has(folder);
  }
  if (!ALSO_WORDS.has(text)) return IDS.has(text) || ENDINGS.has(text) || text.startsWith("__init__");
  const isOfLanguage = /language|famil/i.test(parent.getText());
  return isOfLanguage && !ts.isArrayLiteralExpression(parent);
}

describe("the layout", () => {
  it("can tell code that names a language", () => {
    const text = `import { a } from "../languages/python/modules"; import { b } from "../languages/registry";
      // Not "ruby" in a comment.
      if (language === "python" || id === "rust" || path.endsWith(".py") || /__init__/.test(path)) emit("go");`;
    assert.deepEqual(languagesNamedIn(text), ["../languages/python/modules", "python", "rust", ".py", "/__init__/"]);
  });

  it("has no language's name outside the folders for languages, frameworks and runners", () => {
    const paths = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
    const named = paths
      .filter((path) => path.endsWith(".ts") && !HOMES.test(path) && !(path in EXCEPTIONS))
      .flatMap((path) =>
        languagesNamedIn(readFileSync(join(SOURCE, path), "utf8"))
          .filter((name) => name !== "python" || !TAKES_INTERPRETER.test(path))
          .map((name) => `${path}: ${name}`),
      );
    assert.deepEqual(named, []);
  });
});
