/** The tags of Svelte and Astro, which hold their code in braces. */
import type { Attribute, Code, Element } from "../markup/scanner";
import { type ComponentCode, isComponentPath, partOf } from "./component-code";

/** Svelte's directives whose argument names a function or a variable. */
const NAMES_FUNCTION = /^(?:use|transition|in|out|animate):([\w$.]+)/;
const MAY_BE_SHORT = /^(?:bind|class|style):([A-Za-z_$][\w$]*)(?:\||$)/;

/** @param writeCode writes the code as an expression */
export function writeTag(code: ComponentCode, element: Element, writeCode: (each: Code) => void): void {
  const { name, start, attributes } = element;
  const isComponent = isComponentPath(name) && (/^[A-Z]/.test(name) || name.includes("."));
  const given = attributes.filter((each) => !NAMES_FUNCTION.test(each.name) && !each.name.startsWith("let:"));
  const entries = isComponent ? given : given.filter((each) => each.code.length > 0 || shortFormOf(each));
  if (isComponent) code.copy({ start, end: start + name.length });
  if (isComponent || entries.length > 0) {
    code.write(isComponent ? "({" : "([", start);
    for (const attribute of entries) writeAttribute(code, attribute, isComponent, writeCode);
    code.write(isComponent ? "});\n" : "]);\n");
  }
  for (const attribute of attributes) {
    const called = NAMES_FUNCTION.exec(attribute.name)?.[1];
    if (called === undefined) continue;
    const from = attribute.start + attribute.name.indexOf(":") + 1;
    code.write("(", from);
    code.handler({ start: from, end: from + called.length }, false);
    for (const each of attribute.code) code.framed(", (", each, ")");
    code.write(");\n");
  }
}

function shortFormOf({ name, value }: Attribute): string | undefined {
  return value ? undefined : MAY_BE_SHORT.exec(name)?.[1];
}

function writeAttribute(
  code: ComponentCode,
  attribute: Attribute,
  isProp: boolean,
  writeCode: (each: Code) => void,
): void {
  const { name, start, value } = attribute;
  const [first] = attribute.code;
  if (name === "") {
    const [, mark = "", word] = /^(\s*(?:\.\.\.|@attach\s))?\s*([\w$]+\s*$)?/.exec(first ? code.text(first) : "")!;
    if (first && isProp && !mark && word) code.key(word.trim(), first.start);
    if (first) code.framed(isProp && (mark || !word) ? "...(" : "(", partOf(first, mark.length), "),");
    return;
  }
  const prefix = name.startsWith("bind:") ? "bind:".length : 0;
  if (isProp) code.key(name.slice(prefix), start + prefix);
  const isWhole =
    first !== undefined && attribute.code.length === 1 && first.end - first.start + 2 === value!.end - value!.start;
  const short = shortFormOf(attribute);
  if (short) code.framed("(", partOf({ start: start + name.indexOf(":") + 1, end: start }, 0, short.length), ")");
  else if (isWhole && /^on(?::|[a-z]+$|[A-Z])/.test(name) && (!isProp || name.startsWith("on:")))
    code.handler(first, false);
  else if (isWhole) writeCode(first);
  else {
    code.write('""', start);
    for (const each of attribute.code) code.framed(" + (", each, ")");
  }
  code.write(",");
}
