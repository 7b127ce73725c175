/** A Vue single-file component as a program. */
import { topLevelMatches } from "../markup/code-end";
import { type Attribute, attributeText, type Element, type MarkupNode, scanMarkup } from "../markup/scanner";
import type { Soundness, Span } from "../support/translation";
import { ANY, camelCase, ComponentCode, isComponentPath, partOf, pascalCase } from "./component-code";
import { isNativeTag } from "./native-tags";

/** Is called for each `<slot>`, with its props and its key. */
export const SLOT_OUTLET = "$$slot";

const BUILT_IN = /^(?:Component|Transition(?:Group)?|KeepAlive|Teleport|Suspense|Slot|Template)$/;
const DIRECTIVE = /^(?:v-([\w-]+):?|([:.@#]))(\[.*\]|[^.]*)/;
const SHORT_FORMS: Record<string, string> = { ":": "bind", ".": "bind", "@": "on", "#": "slot" };
const OWN_DIRECTIVES = /^(?:bind|on|slot|for|if|else|else-if|show|model|text|html|once|memo|pre|cloak|is)$/;

interface Directive extends Attribute {
  /** Empty for a plain attribute. */
  directive: string;
  argument: string;
  argumentStart: number;
}

export function translateVue(file: string, isSound?: Soundness): ComponentCode {
  const code = new ComponentCode(file, isSound);
  const isForeign = (block: Element): boolean => (attributeText(file, block, "lang") ?? "html") !== "html";
  const isRaw = (element: Element, depth: number): boolean =>
    depth === 0 && (element.name !== "template" || isForeign(element));
  const blocks = scanMarkup(file, { code: "{{", isRaw }).filter((node) => node.kind === "element");
  const named = (name: string): Element[] => blocks.filter((block) => block.name === name);
  for (const script of named("script"))
    code.addScriptElement(script, attributeText(file, script, "setup") !== undefined);
  const [template] = named("template");
  if (template && isForeign(template)) code.noteError(template.start);
  code.addMarkup(template?.content, () => {
    writeNodes(code, template?.children ?? []);
    for (const { content } of named("style"))
      for (const { 1: opening, 2: bound, index } of code
        .text(content)
        .matchAll(/(v-bind\(\s*["']?)([\w$.]+)["']?\s*\)/g))
        code.expression(partOf(content, index + opening!.length, index + opening!.length + bound!.length));
  });
  return code;
}

/** @param parent the variable for the component around them */
function writeNodes(code: ComponentCode, nodes: readonly MarkupNode[], parent = ANY): void {
  for (const node of nodes) {
    if (node.kind === "code") code.expression(node);
    else writeElement(code, node, parent);
  }
}

function writeElement(code: ComponentCode, element: Element, parent: string): void {
  const directives = element.attributes.map(asDirective);
  const find = (...names: string[]): Span | undefined =>
    directives.find((each) => names.includes(each.directive))?.value;
  if (directives.some(({ directive }) => directive === "pre")) return;
  const [condition, loop] = [find("if", "else-if"), find("for")];
  const slot = directives.find(({ directive }) => directive === "slot");
  if (condition) code.framed("if (", condition, ") {\n");
  if (loop) openLoop(code, loop);
  const component = componentNameOf(element.name);
  // What it gives holds the props of its slots.
  const made = component ? `${parent}_` : parent;
  if (component) {
    code.write(`{const ${made} = `, element.start);
    code.tags.add(component.split(".")[0]!);
    if (component === element.name) code.copy({ start: element.start, end: element.start + component.length });
    else code.write(component, element.start);
  }
  const given = directives.filter(({ directive }) => !/^(?:if|else|else-if|for|slot)$/.test(directive));
  const isOutlet = element.name === "slot";
  const isProp = ({ directive, argument }: Directive): boolean =>
    (component !== undefined || isOutlet) && /^(?:|bind|on|model)$/.test(directive) && !argument.startsWith("[");
  if (isOutlet) code.write(SLOT_OUTLET, element.start);
  if (component ?? isOutlet) {
    code.write("({");
    for (const prop of given.filter(isProp)) writeProp(code, prop);
    code.write(isOutlet ? `}, ${slotKey(attributeText(code.file, element, "name"))});\n` : "});\n");
  }
  for (const each of given) if (!isProp(each)) writeDirective(code, each);
  if (slot?.value) code.pattern("{const ", slot.value, ` = ${made}[${slotKey(slot.argument)}];\n`);
  writeNodes(code, element.children, made);
  code.write(`${[slot?.value, component, loop, condition].map((opened) => (opened ? "}" : "")).join("")}\n`);
}

function slotKey(name: string | undefined): string {
  return JSON.stringify(`#${name || "default"}`);
}

function componentNameOf(tag: string): string | undefined {
  const name = tag.includes(".") ? tag : pascalCase(tag);
  const isIdentifier = /^[A-Z]/.test(tag) && isComponentPath(tag);
  return isNativeTag(tag) || BUILT_IN.test(name) || !isComponentPath(name) ? undefined : isIdentifier ? tag : name;
}

function asDirective(attribute: Attribute): Directive {
  const { name, start } = attribute;
  const [whole, long, short, argument = name] = DIRECTIVE.exec(name) ?? [name];
  const directive = long ?? SHORT_FORMS[short ?? ""] ?? (name === "slot-scope" ? "slot" : "");
  return { ...attribute, directive, argument, argumentStart: start + whole.length - argument.length };
}

/** `(item, key, index) in items`. Only the item's value is known. */
function openLoop(code: ComponentCode, loop: Span): void {
  const text = code.text(loop);
  const [keyword] = topLevelMatches(text, /\s+(?:in|of)\s/);
  const left = text.slice(0, keyword?.start ?? 0);
  const names = partOf(
    loop,
    left.trimStart().startsWith("(") ? left.indexOf("(") + 1 : 0,
    left.replace(/\)$/, "").length,
  );
  const commas = topLevelMatches(code.text(names), /,/);
  code.pattern("for (const ", partOf(names, 0, commas[0]?.start), " of ");
  code.framed("(", partOf(loop, keyword?.end ?? 0), ")) {\n");
  commas.forEach(({ end }, at) => code.pattern("const ", partOf(names, end, commas[at + 1]?.start), ` = ${ANY};\n`));
}

function writeProp(code: ComponentCode, prop: Directive): void {
  const { directive, argument, argumentStart, value } = prop;
  if (argument === "" && directive !== "model") return value && code.framed("...(", value, "),");
  const name = directive === "on" ? camelCase(`on-${argument}`) : camelCase(argument || "modelValue");
  code.key(name, argumentStart);
  if (directive === "") code.write(value ? '""' : "true");
  else writeValue(code, prop);
  code.write(",");
}

function writeValue(code: ComponentCode, { directive, argument, argumentStart, value }: Directive): void {
  if (value && directive === "on" && argument !== "") code.handler(value, true);
  else if (value) code.framed("(", value, ")");
  // `:title` alone is `:title="title"`.
  else
    code.write(
      directive === "bind" && /^[a-z][\w-]*$/i.test(argument) && argument !== "class" ? camelCase(argument) : ANY,
      argumentStart,
    );
}

function writeDirective(code: ComponentCode, given: Directive): void {
  const { name, start, directive, argument, argumentStart, value } = given;
  // An element is put into the variable that its `ref` names.
  if (name === "ref" && value && /^[a-z]\w*$/.test(code.text(value))) code.expression(value);
  if (directive === "") return;
  if (argument.startsWith("[")) code.expression({ start: argumentStart + 1, end: argumentStart + argument.length - 1 });
  if (!OWN_DIRECTIVES.test(directive)) {
    const variable = `v${pascalCase(directive).replace(/\W/g, "")}`;
    code.tags.add(variable);
    code.write(`${variable};\n`, start);
  }
  code.write("(", start);
  writeValue(code, given);
  code.write(");\n");
}
