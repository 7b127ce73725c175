/** What each framework's scripts say of a component: the props that it takes, and what its markup and its users see. */
import { ref } from "../../model/expressions";
import type { Expr, Site, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { typeOf } from "../typescript/values";
import { type Component, type Finisher } from "./extract";
import { SLOT_OUTLET } from "./vue";
import { readOptions } from "./vue-options";

export const finishVue: Finisher = (component) => {
  const { builder } = component.walk;
  const settleThis = readOptions(component);
  const sites = builder.sitesSoFar.filter(({ owner }) => owner === component.index);
  offerProps(component, sites);
  const exposed = sites.find(({ name }) => name === "defineExpose")?.args?.[0]?.value;
  if (exposed) builder.at(component.instance).supertypes = [typeOf(exposed)];
  const slots = builder.declare({ kind: "object", name: "" });
  builder.at(component.index).values = [ref(slots)];
  return (facts) => {
    settleThis?.(facts);
    // What is no prop falls through to the component's root element.
    for (const record of facts.records ?? []) if (record.kind === "keyword") record.isLoose = true;
    for (const outlet of facts.sites.filter(({ name }) => name === SLOT_OUTLET)) {
      const [given, key] = outlet.args?.map(({ value }) => value) ?? [];
      outlet.kind = "annotation";
      if (key?.op === "external" && key.text)
        facts.declarations.push({ kind: "variable", name: key.text, parent: slots, values: [given!] });
    }
  };
};

function offerProps(component: Component, sites: readonly Site[]): void {
  const { walk, root } = component;
  const defined = sites.find(({ name }) => name === "defineProps");
  const [type, given] = [defined?.typeArgs?.[0], defined?.args?.[0]?.value];
  if (type ?? given) walk.builder.at(component.props).type = type ?? typeOf(given!);
  if (!defined) return;
  const known = propNames(component, type, given);
  // A type from another file may have any name that nothing else gives the markup.
  for (const name of known ?? namesInMarkup(root)) {
    const fallback: Expr | undefined = known ? undefined : { op: "global", name };
    component.offer(name, { op: "member", of: ref(component.props), name, fallback });
  }
}

/** `$count` reads the store `count`, and a store counts as what it holds. */
export const finishSvelte: Finisher = ({ walk, root, props }) => {
  const { builder, names } = walk;
  for (const name of new Set(root.tree.source.match(/(?<![\w$])\$[A-Za-z_][\w$]*/g))) {
    const isRune = /^\$(?:state|derived|effect|props|bindable|inspect|host)$/.test(name);
    if (!isRune && names.module.bindings.has(name.slice(1)))
      names.bind(name, walk.useValue(name.slice(1)), names.module);
  }
  const taken = root.children
    .flatMap((statement) => (statement.type === "lexical_declaration" ? statement.children : []))
    .find((declarator) => declarator.field("value")?.text === "$props()");
  const type = taken?.field("type")?.firstChild;
  if (type?.type === "type_identifier") builder.at(props).type = { is: "named", name: walk.useType(type.text) };
};

export const finishAstro: Finisher = ({ walk, props }) => {
  if (!walk.names.module.bindings.has("Props")) return;
  const { builder, names } = walk;
  builder.at(props).type = { is: "named", name: walk.useType("Props") };
  const astro = builder.declare({ kind: "object", name: "", supertypes: [{ is: "external" }] });
  builder.declare({ kind: "variable", name: "props", values: [ref(props)] }, astro);
  names.bind("Astro", ref(astro), names.module);
};

/** Undefined where this file does not list them all. */
function propNames({ walk }: Component, type: TypeExpr | undefined, given: Expr | undefined): string[] | undefined {
  const named = type?.is === "named" ? type.name : given;
  const [meant] = named?.op === "global" ? (walk.names.module.bindings.get(named.name)?.fixed ?? []) : [named];
  if (meant?.op === "external")
    return meant.items?.map(({ key, value }) =>
      typeof key === "string" ? key : value.op === "external" ? (value.text ?? "") : "",
    );
  const declaration = meant?.op === "ref" ? walk.builder.at(meant.to) : undefined;
  const isWhole =
    (declaration?.kind === "interface" || declaration?.kind === "object") && !declaration.supertypes?.length;
  return isWhole && meant?.op === "ref" ? walk.builder.membersOf(meant.to).map(({ name }) => name) : undefined;
}

function namesInMarkup(root: SyntaxNode): Set<string> {
  const markup = root.children.findLast(({ type }) => type === "function_declaration");
  return new Set(markup?.text.match(/(?<![\w$]|[^.]\.)[a-z_][\w$]*/g));
}
