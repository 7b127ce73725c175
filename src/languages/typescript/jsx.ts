import { EXTERNAL, ref } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { recordSite } from "./calls";
import { evaluateCallee } from "./expressions";
import { addProperty } from "./literals";
import { inherit } from "./prototypes";
import { noteKeys } from "./slots";
import { isFunctionExpression } from "./syntax";
import { isOpaque, typeOf } from "./values";
import type { Position, Walk } from "./walk";

const HANDLER_ATTRIBUTE = /^(?:on[A-Z:].*|ref|action|formAction)$/;

/** A component is called with its props. A tag of the host, such as `div`, is no call. */
export function evaluateJsx(walk: Walk, node: SyntaxNode, { inElement }: Position): Expr {
  const tag = node.field("open_tag") ?? node;
  const name = tag.field("name");
  const isComponent =
    name?.type === "member_expression" || (name?.type === "identifier" && /^[^a-z][^-]*$/.test(name.text));
  const props = isComponent ? callComponent(walk, name, tag) : undefined;
  const site = props === undefined ? undefined : walk.builder.at(props).passedTo;
  if (site !== undefined) walk.builder.siteAt(site).passedTo = inElement;
  const slot = site === undefined ? undefined : { site, argument: 0 };
  const keys =
    slot && tag.fields("attribute").flatMap((each) => (each.type === "jsx_attribute" && each.firstChild) || []);
  noteKeys(walk, slot, keys ?? [], { kind: "keyword" });
  const give = (name: string, at: SyntaxNode, written: SyntaxNode | undefined): void => {
    const value = written?.type === "jsx_expression" ? written.firstChild : written;
    if (props === undefined) giveToHost(walk, name, at, walk.visit(value));
    else if (value) addProperty(walk, { name, at, nodes: [at], memberOf: props }, value, { areSymbols: false, slot });
  };
  for (const attribute of tag.fields("attribute")) {
    const [key, value] = attribute.children;
    if (key && attribute.type === "jsx_attribute") give(key.text, key, value);
    else if (key) {
      const spread = walk.visit(key.type === "spread_element" ? key.firstChild : key);
      if (props !== undefined) inherit(walk, props, typeOf(spread));
    }
  }
  for (const child of node.type === "jsx_element" ? node.children : []) {
    if (child.type === "jsx_expression" && isFunctionExpression(child.firstChild)) give("children", child, child);
    else if (child.fieldName === undefined) walk.visit(child, { inElement: site ?? inElement });
  }
  return site === undefined ? EXTERNAL : { op: "external", site };
}

function giveToHost(walk: Walk, name: string, at: SyntaxNode, value: Expr): void {
  if (HANDLER_ATTRIBUTE.test(name) && !isOpaque(value))
    walk.builder.call("implicit", EXTERNAL, at, { args: [{ value }] });
}

/** Gives the declaration of the props. */
function callComponent(walk: Walk, name: SyntaxNode, tag: SyntaxNode): number {
  const { site } = recordSite(walk, "call", evaluateCallee(walk, name), name, tag);
  const props = walk.builder.declare({ kind: "object", name: "", passedTo: site });
  walk.builder.siteAt(site).args = [{ value: ref(props) }];
  return props;
}
