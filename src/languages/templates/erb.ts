/** ERB. Its Ruby is cut into pieces by the text between, so it is read for its chains, as other templates are. */
import { UNKNOWN } from "../../model/expressions";
import type { Expr, FileFacts } from "../../model/facts";
import type { SyntaxTree } from "../support/syntax-tree";
import { type ChainSyntax, elementOf, readChains, setOf, suppliedRoot, tagsIn, tokensOf } from "./chains";
import { partialName, railsName } from "./names";
import { TemplateFacts } from "./template-facts";

const SYNTAX: ChainSyntax = {
  tokens: tokensOf(/(?<![:\w]):\w+|@?\w+(?:[?!](?!=))?/, /&?\.|::/),
  keywords: setOf(
    "if elsif else unless end do case when then while until for in and or not nil true false self yield begin rescue return",
  ),
  label: /:(?!:)|\s*=(?![=~>])/y,
  root(template, name, at) {
    if (name.startsWith(":")) return UNKNOWN;
    const route = /^(\w+)_(?:path|url)$/.exec(name)?.[1];
    if (route) template.key("tries", route, at, "route-name");
    if (name.startsWith("@")) return template.supplied(name);
    if (!/^[A-Z]/.test(name)) return suppliedRoot(template, name, at, true);
    const constant: Expr = { op: "global", name, from: 0 };
    template.site("read", constant, at);
    return constant;
  },
};
const RENDER =
  /\brender\b\(?\s*(?:(?::?(partial|template|layout)(?::| =>)\s*)?["']([\w/.-]+)["']|@?([a-z_]+)\s*(?:[,)]|-?$))/g;
const BLOCK = /(?:\bdo|\{)\s*(?:\|([\w\s,()]*)\|\s*)?-?$/;
const ITERATES = /\.(?:each|each_with_index|find_each|map|collect|flat_map|reverse_each|select)\s*$/;

export function extractErb(tree: SyntaxTree, path: string): FileFacts {
  const template = TemplateFacts.of(tree, path);
  const name = railsName(path);
  template.facts.declarations[0]!.opens = [{ op: "module", specifier: "" }];
  template.key("provides", name, 0);
  for (const { start, end } of tagsIn(tree.source, /<%/, () => "%>")) {
    const code = tree.source.slice(start, end).trimEnd();
    if (/^[#%]/.test(code)) continue;
    for (const { 1: kind, 2: spelled, 3: record, index } of code.matchAll(RENDER)) {
      // A record, or a list of them, is shown by the partial that is named after its class.
      if (record) template.key("tries", `${record.replace(/s?$/, "s")}/_${record.replace(/s$/, "")}`, start + index);
      else
        template.include(
          kind === "template" ? spelled! : partialName(spelled!, name.replace(/\/[^/]*$/, "")),
          start + code.indexOf(spelled!, index),
        );
    }
    readStatement(template, code, start);
  }
  return template.facts;
}

function readStatement(template: TemplateFacts, code: string, start: number): void {
  const block = BLOCK.exec(code.slice(-200));
  const head = block ? code.slice(0, -block[0].length) : code;
  const iterating = ITERATES.exec(head.slice(-100))?.[0];
  const value = readChains(template, SYNTAX, { start, end: start + head.length - (iterating?.length ?? 0) });
  const assigned = /^-?\s*(\w+)\s*=(?![=~])/.exec(code)?.[1];
  if (assigned) template.bind(assigned, value);
  if (/^-?\s*(?:end\b|\})/.test(code)) template.leave();
  if (block ?? (/^-?\s*(?:if|unless|case|while|until|for|begin)\b/.test(code) && !/\bend\s*-?$/.test(code.slice(-20))))
    template.enter();
  block?.[1]
    ?.match(/\w+/g)
    ?.forEach((each, at) => template.bind(each, iterating && at === 0 ? elementOf(value) : UNKNOWN));
}
