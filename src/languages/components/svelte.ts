/** A Svelte component as a program. */
import { topLevelMatches } from "../markup/code-end";
import { attributeText, type Code, type Element, type MarkupNode, scanMarkup } from "../markup/scanner";
import type { Soundness, Span } from "../support/translation";
import { writeTag } from "./braces";
import { ANY, ComponentCode, partOf } from "./component-code";

export function translateSvelte(file: string, isSound?: Soundness): ComponentCode {
  const code = new ComponentCode(file, isSound);
  const nodes = scanMarkup(file, { code: "{" });
  for (const node of nodes) {
    if (node.kind !== "element" || node.name !== "script") continue;
    const isOfModule =
      attributeText(file, node, "module") !== undefined || attributeText(file, node, "context") === "module";
    code.addScriptElement(node, !isOfModule);
  }
  code.addMarkup({ start: 0, end: file.length }, () => writeNodes(code, nodes));
  return code;
}

/** A block starts and ends among the same siblings, unless the markup is broken. */
function writeNodes(code: ComponentCode, nodes: readonly MarkupNode[]): void {
  const blocks: Block[] = [];
  for (const node of nodes) {
    if (node.kind === "element") writeElement(code, node);
    else writeMustache(code, node, blocks);
  }
  code.write(blocks.reduceRight((all, { closing }) => all + closing, ""));
}

interface Block {
  closing: string;
  /** The variable for the promise of an `await` block. */
  promise?: string;
}

function writeElement(code: ComponentCode, element: Element): void {
  if (element.name === "script" || element.name === "style") return;
  const slotted = element.attributes.filter(({ name }) => /^let:[\w$]+$/.test(name));
  if (slotted.length > 0) code.write("{", element.start);
  for (const {
    name,
    start,
    code: [renamed],
  } of slotted)
    code.pattern("const ", renamed ?? { start: start + "let:".length, end: start + name.length }, ` = ${ANY};\n`);
  writeTag(code, element, (each) => code.framed("(", each, ")"));
  writeNodes(code, element.children);
  if (slotted.length > 0) code.write("}\n");
}

function writeMustache(code: ComponentCode, node: Code, blocks: Block[]): void {
  const [opening = "", keyword] = /^\s*(:else\s+if\b|[#:/@]\w+)/.exec(code.text(node)) ?? [];
  const rest = partOf(node, opening.length);
  if (keyword?.startsWith("/")) return code.write(blocks.pop()?.closing ?? "");
  if (keyword?.startsWith(":")) return continueBlock(code, keyword, rest, blocks.at(-1));
  if (keyword === "@const") return code.framed("const ", rest, ";\n", "const …\n;");
  if (!keyword?.startsWith("#")) return code.expression(rest);
  const block: Block = { closing: "}\n" };
  blocks.push(block);
  if (keyword === "#each") openEach(code, rest);
  else if (keyword === "#snippet") openSnippet(code, rest);
  else if (keyword === "#await") {
    const [settled] = topLevelMatches(code.text(rest), /\s+(?:then|catch)\b/);
    block.promise = `$$promise${blocks.length}`;
    block.closing = "}}\n";
    code.framed(`{const ${block.promise} = (`, partOf(rest, 0, settled?.start), "); {\n");
    if (settled)
      continueBlock(
        code,
        `:${code.text(partOf(rest, settled.start, settled.end)).trim()}`,
        partOf(rest, settled.end),
        block,
      );
  } else code.framed("if (", rest, ") {\n");
}

function continueBlock(code: ComponentCode, keyword: string, rest: Span, block: Block | undefined): void {
  if (!block) return;
  if (keyword.endsWith("if")) return code.framed("} if (", rest, ") {\n");
  code.write("} {\n", rest.start);
  const value = keyword === ":then" && block.promise ? `await ${block.promise}` : ANY;
  if (code.text(rest).trim() !== "") code.pattern("const ", rest, ` = ${value};\n`);
}

/** `items as item, index (key)`. */
function openEach(code: ComponentCode, head: Span): void {
  const as = topLevelMatches(code.text(head), /\s+as\s/).at(-1);
  const names = partOf(head, as?.end ?? topLevelMatches(code.text(head), /,/)[0]?.start ?? head.end - head.start);
  const text = code.text(names);
  const [[comma], [key]] = [topLevelMatches(text, /,/), topLevelMatches(text, /\(/)];
  code.pattern("for (const ", partOf(names, 0, (comma ?? key)?.start), " of ");
  code.framed("(", as ? partOf(head, 0, as.start) : { start: head.start, end: names.start }, ")) {\n");
  if (comma) code.pattern("const ", partOf(names, comma.end, key?.start), ` = ${ANY};\n`);
  if (key) code.expression(partOf(names, key.start));
}

/** A snippet is most often handed to the component around it, so it is no symbol that would look unused. */
function openSnippet(code: ComponentCode, head: Span): void {
  const text = code.text(head);
  const [open, close] = [text.indexOf("("), text.lastIndexOf(")")];
  const name = /^\s*([\w$]+)/.exec(text)?.[1] ?? ANY;
  code.write(`var ${name}; ${name} = 0 || function `, head.start);
  code.parameters(open < 0 || close < open ? partOf(head, 0, 0) : partOf(head, open + 1, close));
  code.write(" {\n");
}
