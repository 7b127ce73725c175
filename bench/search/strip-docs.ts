import { extensionOf, languageOf } from "../../src/languages/registry";
import { parserFor } from "../../src/languages/parsing/parser";
import type { SyntaxNode } from "../../src/languages/support/syntax-tree";

/** The source without any Python docstring or JSDoc comment. Other comments stay. */
export async function withoutDocs(path: string, source: string): Promise<string> {
  const language = languageOf(path)!;
  const parse = await parserFor(language.extensions[extensionOf(path)]!);
  let stripped = "";
  let copiedTo = 0;
  const visit = (node: SyntaxNode): void => {
    const isDocstring =
      language.id === "python" &&
      node.type === "expression_statement" &&
      ["string", "concatenated_string"].includes(node.firstChild?.type ?? "");
    if (!isDocstring && !(node.type === "comment" && node.text.startsWith("/**")))
      return node.allChildren.forEach(visit);
    stripped += source.slice(copiedTo, node.start) + (isDocstring ? "pass" : "");
    copiedTo = node.end;
  };
  visit(parse(language.prepareSource?.(source) ?? source).root);
  return stripped + source.slice(copiedTo);
}
