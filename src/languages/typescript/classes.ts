import { ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { walkDecorator, walkDecorators } from "./calls";
import { docOf } from "./docs";
import { defineFunction, withOverloads } from "./functions";
import { defineIndexSignature } from "./interfaces";
import { docTypesOf } from "./jsdoc-types";
import { holderOf } from "./prototypes";
import { header, isFunctionExpression, propertyName, unwrap } from "./syntax";
import { annotation, declareTypeParameters, readType, typeArguments } from "./types";
import { dottedName, typeOf } from "./values";
import { type Naming, receiverOf, type Walk } from "./walk";

const METHODS = new Set(["method_definition", "method_signature", "abstract_method_signature"]);
const FIELDS = new Set(["public_field_definition", "field_definition"]);

export function defineClass(walk: Walk, node: SyntaxNode, given: Naming | undefined): number {
  const { builder, names } = walk;
  const ownName = node.field("name");
  const naming: Naming | undefined =
    given ?? (ownName && { name: ownName.text, at: ownName, nodes: [node], kind: "class" });
  const body = node.field("body");
  const annotations = [...walk.exportDecorators.splice(0), ...walkDecorators(walk, node)];
  const index = walk.declare({ kind: "class", name: naming?.name ?? "" }, naming?.memberOf);
  builder.annotate(index, annotations);
  if (naming?.kind) {
    const { at, nodes } = naming;
    walk.show(index, { kind: "class", at, nodes, signature: header(node, body), doc: docOf(nodes) });
  }
  builder.inside(index, () =>
    names.within("block", () => {
      if (ownName) walk.bind(ownName.text, ref(index));
      builder.at(index).typeParameters = declareTypeParameters(walk, node);
      builder.at(index).supertypes = node
        .child("class_heritage")
        ?.children.flatMap((clause) => supertypes(walk, clause));
      if (body) defineMembers(walk, body.children, index);
    }),
  );
  return index;
}

function supertypes(walk: Walk, clause: SyntaxNode): TypeExpr[] {
  if (clause.type === "implements_clause") return clause.children.map((type) => readType(walk, type));
  const base = clause.type === "extends_clause" ? clause.field("value") : clause;
  if (!base) return [];
  const name = dottedName(walk, unwrap(base));
  if (name) return [{ is: "named", name: walk.builder.access("read", name, base), args: typeArguments(walk, clause) }];
  const made = walk.visit(base);
  return [...mixedIn(walk, unwrap(base)), typeOf(made)];
}

/** The classes in `mixin(other(Base))`: the arguments with a capital, and those that this file's mixins return. */
function mixedIn(walk: Walk, call: SyntaxNode): TypeExpr[] {
  const found: TypeExpr[] = [];
  const pending = [call];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "call_expression") {
      const mixin = holderOf(walk, node.field("function") ?? node);
      for (const name of (mixin && walk.builder.at(mixin.declaration).values) ?? []) {
        if (name.op === "ref" && walk.builder.at(name.to).kind === "class") found.push({ is: "named", name });
      }
      node
        .field("arguments")
        ?.children.reverse()
        .forEach((argument) => pending.push(argument));
    } else if (/^[A-Z][\w$]*[a-z][\w$]*$|^[A-Z]$/.test((node.field("property") ?? node).text)) {
      const name = dottedName(walk, node);
      if (name) found.push({ is: "named", name });
    }
  }
  return found;
}

function defineMembers(walk: Walk, members: SyntaxNode[], owner: number): void {
  const instanceNames = new Set(members.filter((each) => !isStaticMember(each)).map((each) => keyOf(each)?.text));
  let decorators: SyntaxNode[] = [];
  const applied: Expr[] = [];
  for (const { node, overloads } of withOverloads(members)) {
    if (node.type === "decorator") {
      applied.push(walkDecorator(walk, node));
      decorators.push(node);
      continue;
    }
    const isStatic = isStaticMember(node);
    const at = keyOf(node);
    const nodes = [...overloads, ...decorators, node];
    decorators = [];
    const annotations = applied.splice(0);
    walk.withReceiver(receiverOf(owner, isStatic), () => {
      if (node.type === "index_signature") return defineIndexSignature(walk, node, owner);
      if (node.type === "class_static_block") return walk.visit(node.field("body"));
      if (!at || !(METHODS.has(node.type) || FIELDS.has(node.type))) return walk.visit(node);
      annotations.push(...walkDecorators(walk, node));
      if (at.type === "computed_property_name") walk.visit(at.firstChild);
      const role = isStatic && instanceNames.has(at.text) ? "static" : undefined;
      const naming: Naming = { name: propertyName(at), at, nodes, kind: "method", memberOf: owner, isStatic, role };
      const defined = FIELDS.has(node.type)
        ? defineField(walk, node, naming)
        : defineFunction(walk, node, { naming, receiver: walk.receiver }, overloads);
      if (defined !== undefined) walk.builder.annotate(defined, annotations);
    });
  }
}

function defineField(walk: Walk, node: SyntaxNode, naming: Naming): number | undefined {
  const { builder } = walk;
  const { name, at, nodes, role } = naming;
  const value = node.field("value");
  const core = value && unwrap(value);
  if (isFunctionExpression(core) || core?.type === "class") {
    const defined = walk.visit(value, { naming, receiver: walk.receiver, expected: annotation(walk, node) });
    return defined.op === "ref" ? defined.to : undefined;
  }
  const index = builder.declare({ kind: "variable", name, receiver: naming.isStatic ? "class" : undefined });
  walk.show(index, { kind: "variable", at, nodes, role, signature: header(node, node.child("=")), doc: docOf(nodes) });
  const field = builder.at(index);
  field.type = builder.inside(index, () => annotation(walk, node) ?? docTypesOf(walk, nodes)?.type);
  if (!value) return index;
  const owner = core?.type === "object" ? index : builder.owner;
  field.values = [builder.inside(owner, () => walk.visit(value, { expected: field.type, ownsKeys: !field.type }))];
  return index;
}

function keyOf(member: SyntaxNode): SyntaxNode | undefined {
  return member.field(member.type === "field_definition" ? "property" : "name");
}

function isStaticMember(member: SyntaxNode): boolean {
  return member.child("static") !== undefined;
}
