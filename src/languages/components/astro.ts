/** An Astro component as a program. */
import { attributeText, type Code, type MarkupNode, scanMarkup } from "../markup/scanner";
import type { Soundness } from "../support/translation";
import { writeTag } from "./braces";
import { ComponentCode } from "./component-code";

export function translateAstro(file: string, isSound?: Soundness): ComponentCode {
  const code = new ComponentCode(file, isSound);
  code.isTyped = true;
  const start = /^\s*(?:<!--[^]*?-->\s*)?---/.exec(file)?.[0].length;
  const closing = start === undefined ? -1 : file.indexOf("\n---", start);
  if (start !== undefined) code.addScript({ start, end: closing < 0 ? file.length : closing }, true);
  const from = start === undefined ? 0 : closing < 0 ? file.length : closing + "\n---".length;
  const nodes = scanMarkup(
    file,
    {
      code: "{",
      nestsMarkup: true,
      isRaw: (element) => attributeText(file, element, "is:raw") !== undefined,
    },
    from,
  );
  code.addMarkup({ start: Math.min(from, Math.max(0, file.length - 1)), end: file.length }, () =>
    writeNodes(code, nodes),
  );
  return code;
}

function writeNodes(code: ComponentCode, nodes: readonly MarkupNode[]): void {
  for (const node of nodes) {
    if (node.kind === "code") {
      writeCode(code, node);
      code.write(";\n");
      continue;
    }
    writeTag(code, node, (each) => writeCode(code, each));
    writeNodes(code, node.children);
    // A script with no other attribute is bundled for the browser, and so can import the project's modules.
    if (node.name !== "script" || node.attributes.some(({ name }) => name !== "src")) continue;
    const source = attributeText(code.file, node, "src");
    if (source?.startsWith(".")) code.write(`import(${JSON.stringify(source)});\n`, node.start);
    else code.statements(node.content);
  }
}

function writeCode(code: ComponentCode, { start, end, markup }: Code): void {
  if (markup.length === 0) return code.framed("(", { start, end }, ")");
  const pieces = [start, ...markup.map((each) => each.end)].map((from, at) => ({
    start: from,
    end: markup[at]?.start ?? end,
  }));
  const parses = code.parses(`(${pieces.map((piece) => code.text(piece)).join("0")}\n)`, start);
  code.write("(", start);
  markup.forEach(({ nodes, start: origin }, at) => {
    if (parses) code.copy(pieces[at]!);
    code.write("(() => {\n", origin);
    writeNodes(code, nodes);
    code.write("})()");
  });
  if (parses) code.copy(pieces.at(-1)!);
  code.write("\n)");
}
