import { member, ref, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { appendTo } from "../../model/collections";
import type { SyntaxNode } from "../support/syntax-tree";
import { typed } from "../support/values";
import { defineType } from "../support/walk/definitions";
import { defineFunction, walkCode } from "../support/walk/functions";
import { childrenOfType, type Handler, type Walk } from "../support/walk/walk";
import { bindPattern, nameValue } from "./expressions";
import { plainName } from "./modules";

export const DECLARATIONS: Record<string, Handler> = {
  "declarations local_binds": bindings,
  "data_type newtype type_synomym": data,
  class(walk, node) {
    const [at, body] = [node.field("name"), node.field("declarations")];
    if (!at) return;
    const index = defineType(walk, {
      kind: "interface",
      at,
      nodes: [node],
      body,
      supertypes: () => [],
      members: () => bindings(walk, body),
    });
    // A method is used as a function, and runs whichever instance fits.
    for (const name of groupsIn(body).keys())
      walk.importAs(name, member(typed({ is: "named", name: ref(index) }), name));
  },
  instance(walk, node) {
    const [at, body] = [node.field("name"), node.field("declarations")];
    if (!at) return;
    const name = `${at.text} ${node.field("patterns")?.text ?? ""}`.replace(/[\w']+\./g, "").replace(/\s+/g, " ");
    const base = nameValue(walk, at);
    defineType(walk, {
      kind: "class",
      at,
      name,
      nodes: [node],
      body,
      supertypes: () => [{ is: "named", name: base }],
      members: () => bindings(walk, body),
    });
  },
};

/** A function's signature and its equations, by its name. */
function groupsIn(holder: SyntaxNode | undefined): Map<string, { at: SyntaxNode; node: SyntaxNode }[]> {
  const groups = new Map<string, { at: SyntaxNode; node: SyntaxNode }[]>();
  for (const node of childrenOfType(holder, "signature", "function", "bind")) {
    const own = node.field("name") ?? (node.type === "function" ? node.child("infix")?.field("operator") : undefined);
    for (const at of node.field("names")?.children ?? (own ? [own] : [])) appendTo(groups, plainName(at), { at, node });
  }
  return groups;
}

function bindings(walk: Walk, holder: SyntaxNode | undefined): void {
  const groups = groupsIn(holder);
  const others =
    holder?.children.filter(
      (each) => each.type !== "signature" && each.type !== "function" && !(each.type === "bind" && each.field("name")),
    ) ?? [];
  // Local names hide the parameters around them, and see each other.
  if (!walk.isAtMemberLevel) for (const name of groups.keys()) walk.bindLocal(name, walk.names.use(name));
  for (const each of others)
    if (each.type === "bind" && !walk.isAtMemberLevel) bindPattern(walk, each.field("pattern"));
  for (const [name, group] of groups) {
    const equations = group.filter(({ node }) => node.type !== "signature");
    const run = (): void => {
      walk.builder.countDecisions(equations.length - 1);
      for (const { node } of group)
        walk.visitWith(node.type === "signature" ? (_, each) => walk.visit(each.field("type")) : equation, node);
    };
    if (!walk.isAtMemberLevel && equations.every(({ node }) => node.type === "bind")) {
      walkCode(walk, walk.declare({ kind: "function", name }), { parameters: [], run });
      continue;
    }
    const nodes = group.map(({ node }) => node).filter((node) => equations.length === 0 || !node.field("names"));
    const signature = group.find(({ node }) => node.type === "signature")?.node.text ?? name;
    const isTest = walk.isAtMemberLevel && /^(?:prop_|unit_|case_|spec$|tests?$)/.test(name);
    defineFunction(walk, {
      at: (equations[0] ?? group[0]!).at,
      name,
      nodes,
      signature,
      isTest,
      parameters: [],
      run: equations.length > 0 ? run : undefined,
    });
  }
  for (const each of others) walk.visitWith(each.type === "bind" ? equation : walk.syntax.handlerFor(each), each);
}

/** Patterns and `where` are in scope in all the right-hand sides. */
export function equation(walk: Walk, node: SyntaxNode): Expr {
  return walk.block(() => {
    const infix = node.type === "function" ? node.child("infix") : undefined;
    const patterns = [node.field("patterns"), infix?.field("left_operand"), infix?.field("right_operand")];
    for (const each of node.type === "alternative" ? [...patterns, node.field("pattern")] : patterns)
      bindPattern(walk, each);
    walk.visit(node.field("binds"));
    walk.visitAll(node.fields("match"));
    return UNKNOWN;
  });
}

/** A constructor is another name for its type, and a record's field is a function. */
function data(walk: Walk, node: SyntaxNode): void {
  const at = node.field("name");
  if (!at) return;
  const [constructors, fields]: [Set<string>, Map<string, SyntaxNode>] = [new Set(), new Map()];
  const members = (): void => {
    for (const queue = node.children.slice(); queue.length > 0;) {
      const each = queue.pop()!;
      if (each.type === "constructor") constructors.add(each.text);
      else if (each.type === "field_name") fields.set(each.text, each);
      else if (each.type === "name" && each.row !== at.row) walk.visit(each);
      else queue.push(...each.children);
    }
  };
  const index = defineType(walk, {
    kind: "class",
    at,
    nodes: [node],
    body: node.child("="),
    supertypes: () => [],
    members,
  });
  for (const name of constructors) if (name !== at.text) walk.importAs(name, ref(index));
  for (const field of [...fields.values()].reverse())
    defineFunction(walk, { at: field, nodes: [field], signature: field.parent!.text, parameters: [], run() {} });
}
