/** Thymeleaf, whose code is in attributes. A property is a getter, or else a record's accessor or a field. */
import { UNKNOWN } from "../../model/expressions";
import type { Expr, FileFacts } from "../../model/facts";
import { type Element, type MarkupNode, scanMarkup } from "../markup/scanner";
import type { SyntaxTree } from "../support/syntax-tree";
import type { Span } from "../support/translation";
import { type ChainSyntax, elementOf, memberOf, readChains, setOf, tagsIn, tokensOf } from "./chains";
import { thymeleafName } from "./names";
import { TemplateFacts } from "./template-facts";

/** What `th:object` selects. No expression can spell it. */
const SELECTED = "*";
const ON_VARIABLES: ChainSyntax = {
  tokens: tokensOf(/[#@]?\w+/, /\??\./),
  keywords: setOf("and or not null true false eq ne lt gt le ge new T"),
  label: /\s*=(?!=)/y,
  root: (template, name) => (name.startsWith("#") ? UNKNOWN : template.supplied(name)),
  membersFor: (name) => [
    name.replace(/^./, (first) => `get${first.toUpperCase()}`),
    name.replace(/^./, (first) => `is${first.toUpperCase()}`),
    name,
  ],
};
const ON_SELECTED: ChainSyntax = {
  ...ON_VARIABLES,
  root: (template, name, at) =>
    name.startsWith("#") ? UNKNOWN : memberOf(template, ON_SELECTED, template.local(SELECTED) ?? UNKNOWN, name, at),
};
const TAKES_FRAGMENT = /^(?:th:(?:replace|insert|include)|layout:decorat(?:e|or))$/;

export function extractThymeleaf(tree: SyntaxTree, path: string): FileFacts {
  const template = TemplateFacts.of(tree, path);
  template.key("provides", thymeleafName(path), 0);
  readNodes(template, scanMarkup(tree.source, {}));
  for (const inlined of tagsIn(tree.source, /\[[[(](?=[$*]\{)/, (opened) => (opened === "[[" ? "]]" : ")]")))
    readValue(template, inlined);
  return template.facts;
}

function readNodes(template: TemplateFacts, nodes: readonly MarkupNode[]): void {
  for (const node of nodes) if (node.kind === "element") readElement(template, node);
}

function readElement(template: TemplateFacts, element: Element): void {
  const rank = ({ name }: { name: string }): number => -["th:with", "th:object", "th:each"].indexOf(name);
  const attributes = element.attributes
    .map((each) => ({ ...each, name: each.name.replace(/^data-(th|layout)-/, "$1:") }))
    .filter(({ name }) => /^(?:th|layout):/.test(name));
  template.enter();
  for (const { name, value } of attributes.sort((a, b) => rank(a) - rank(b))) {
    if (!value) continue;
    const code = template.text.slice(value.start, value.end);
    const [first, bound] = [readValue(template, value), /^\s*(\w+)/.exec(code)?.[1] ?? ""];
    if (name === "th:each") template.bind(bound, elementOf(first));
    else if (name === "th:with") template.bind(bound, first);
    else if (name === "th:object") template.bind(SELECTED, first);
    const [, opening, fragment] =
      (TAKES_FRAGMENT.test(name) && /^(\s*(?:~\{\s*)?\/?)([\w/-]+)(?:\.html)?\s*(?:::|\}|\(|$)/.exec(code)) || [];
    if (fragment && fragment !== "this") template.include(fragment, value.start + opening!.length);
  }
  readNodes(template, element.children);
  template.leave();
}

/** Returns the value of the first expression. */
function readValue(template: TemplateFacts, span: Span): Expr {
  const code = template.text.slice(span.start, span.end);
  const values = [...tagsIn(code, /[$*]\{/, () => "}")].map(({ opened, start, end }) =>
    readChains(template, opened === "*{" && template.local(SELECTED) ? ON_SELECTED : ON_VARIABLES, {
      start: span.start + start,
      end: span.start + end,
    }),
  );
  return values[0] ?? UNKNOWN;
}
