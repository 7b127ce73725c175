/** Types, extensions and fields. */
import { ref } from "../../../model/expressions";
import type { Declaration, Expr, TypeExpr } from "../../../model/facts";
import type { SymbolKind } from "../../../model/graph";
import type { SyntaxNode } from "../syntax-tree";
import { libraryType, typed } from "../values";
import { docBefore, headerOf } from "./symbols";
import { MAX_NAME_PARTS, nameOf, type Walk } from "./walk";

export interface Definition {
  /** Where its name is. */
  at: SyntaxNode;
  /** Left out, it is the text of `at`. */
  name?: string;
  /** All its code, in order. The doc comment stands before the first. */
  nodes: SyntaxNode[];
  /** Its signature ends where this starts. */
  body?: SyntaxNode;
  signature?: string;
  /** Left out, it is the comment before the first node. */
  doc?: string;
  /** Always follows its name in its id. */
  role?: string;
  /** What follows its name in its id where another has that name, shortest first. */
  distinctions?: string[];
  isStatic?: boolean;
  isTest?: boolean;
  staysInParent?: boolean;
  /** Further facts of its declaration. */
  facts?: Partial<Declaration>;
}

export interface TypeParameter {
  at: SyntaxNode | undefined;
  bounds?: SyntaxNode[];
}

export interface TypeDefinition extends Definition {
  kind: "class" | "interface";
  /** It has a name but is no symbol. */
  isHidden?: boolean;
  typeParameters?: TypeParameter[];
  /** Both run inside the type, where its type parameters are bound. */
  supertypes(): (TypeExpr | undefined)[];
  members(index: number): void;
}

/** Makes the declaration a symbol, and returns its dotted name. */
export function show(walk: Walk, index: number, kind: SymbolKind, shown: Definition, roles?: string[]): string {
  const { at, nodes, body, role, isTest, staysInParent } = shown;
  const { name } = walk.builder.at(index);
  const path = joinPath(walk.container.path, name);
  const signature = shown.signature ?? headerOf(nodes[0]!, body?.start ?? nodes.at(-1)!.end);
  const memberOf = walk.builder.at(index).parent === walk.container.index ? walk.container.memberOf : undefined;
  const doc = shown.doc ?? docBefore(nodes[0]!, walk.syntax.docMark);
  const details = { kind, at, nodes, signature, doc, isTest, role, memberOf, staysInParent };
  // A local's path starts at its owner, so that those of two functions are no namesakes.
  walk.symbols.show(
    index,
    walk.isAtMemberLevel ? path : `${walk.builder.owner} ${name}`,
    details,
    shown.distinctions ?? roles,
  );
  return path;
}

export function defineType(walk: Walk, definition: TypeDefinition): number {
  const { kind, at, name = nameOf(at), facts, typeParameters = [] } = definition;
  const index = walk.declare({ kind, name, ...facts });
  const path =
    name && !definition.isHidden
      ? show(walk, index, "class", definition, [typeParameterRole(typeParameters)])
      : `${index}`;
  const declaration = walk.builder.at(index);
  walk.within({ index, path }, { index, name, outer: walk.receiver }, () => {
    declaration.typeParameters = declareTypeParameters(walk, typeParameters);
    declaration.supertypes = definition.supertypes().filter((type) => type !== undefined);
    const { rootType } = walk.syntax;
    if (rootType && declaration.supertypes.length === 0) declaration.supertypes.push(libraryType(rootType));
    definition.members(index);
  });
  return index;
}

/** A class with no name, written as an expression. Returns its instance. */
export function defineAnonymous(
  walk: Walk,
  node: SyntaxNode,
  supertypes: (TypeExpr | undefined)[],
  members: () => void,
): Expr {
  const definition = { at: node, name: "", nodes: [node], supertypes: () => supertypes, members };
  return typed({ is: "named", name: ref(walk.block(() => defineType(walk, { kind: "class", ...definition }))) });
}

export interface Extension {
  /** The type's name as its members' ids have it. */
  name: string;
  /** What `this@label` calls the receiver. */
  label?: string;
  typeParameters?: TypeParameter[];
  type(): TypeExpr | undefined;
  supertypes?(): (TypeExpr | undefined)[];
  isStatic?: boolean;
  facts?: Partial<Declaration>;
  members(index: number): void;
}

/** Adds members to a type that is declared elsewhere. */
export function defineExtension(walk: Walk, extension: Extension): void {
  const { builder } = walk;
  const { name, label = name, isStatic } = extension;
  const index = builder.declare({ kind: "extension", name: "", ...extension.facts });
  const container = { index, path: joinPath(walk.container.path, name), memberOf: name || undefined, isStatic };
  walk.within(container, { index, name: label, outer: walk.receiver }, () => {
    const variables = declareTypeParameters(walk, extension.typeParameters ?? []) ?? [];
    const variableOf = (type: TypeExpr | undefined): Expr | undefined => {
      const spelled = type?.is === "named" && type.name.op === "global" ? type.name.name : undefined;
      return variables.find((each) => each.op === "ref" && builder.at(each.to).name === spelled);
    };
    const written = extension.type();
    // An extension of a type parameter is one of its bound.
    const variable = variableOf(written);
    const type = variable?.op === "ref" ? builder.at(variable.to).type : written;
    const args = type?.is === "named" ? type.args : undefined;
    builder.at(index).type = type;
    builder.at(index).typeParameters = args?.map((arg) => variableOf(arg) ?? { op: "unknown" });
    builder.at(index).supertypes = extension.supertypes?.().filter((each) => each !== undefined);
    extension.members(index);
  });
}

/** Walks code inside the namespace `a.b`, which joins the package of that name. */
export function inNamespace(walk: Walk, names: readonly string[], code: () => void): void {
  const [name, ...rest] = names.slice(0, MAX_NAME_PARTS);
  if (name === undefined) return code();
  const joined = joinPath(walk.builder.at(walk.namespace).package ?? "", name);
  const index = walk.builder.declare({ kind: "namespace", name, package: joined }, walk.container.index);
  walk.within({ index, path: walk.container.path }, undefined, () => inNamespace(walk, rest, code));
}

/** The name that all parts of a type declared here share. */
export function fullName(walk: Walk, name: string): string {
  return joinPath(walk.builder.at(walk.namespace).package ?? "", joinPath(walk.container.path, name));
}

/** A member that the compiler or a convention supplies, which is no symbol. */
export function declareHidden(
  walk: Walk,
  name: string,
  type: TypeExpr | undefined,
  facts?: Partial<Declaration>,
): number {
  return walk.declare({ kind: "variable", name, type, ...facts });
}

export interface FieldDefinition extends Definition {
  type?: TypeExpr;
  /** Walks what it starts as. It is given the field, or for a local, the owner. */
  value?(index: number): Expr;
}

/** A field, a property with no code, or a top-level variable. Inside a function it is a local. */
export function defineVariable(walk: Walk, definition: FieldDefinition): void {
  const { at, name = nameOf(at), type, isStatic = walk.container.isStatic, facts } = definition;
  if (!walk.isAtMemberLevel) return walk.declareLocal(at, type, definition.value?.(walk.builder.owner));
  const index = walk.declare({ kind: "variable", name, type, receiver: isStatic ? "class" : undefined, ...facts });
  show(walk, index, "variable", definition);
  if (definition.value) walk.builder.at(index).values = [walk.block(() => definition.value!(index))];
}

export function defineAlias(
  walk: Walk,
  at: SyntaxNode,
  parameters: TypeParameter[],
  target: () => TypeExpr | undefined,
): void {
  const index = walk.declare({ kind: "typeAlias", name: nameOf(at) });
  const alias = walk.builder.at(index);
  walk.builder.inside(index, () =>
    walk.block(() => {
      alias.typeParameters = declareTypeParameters(walk, parameters);
      alias.type = target();
    }),
  );
}

export function declareTypeParameters(walk: Walk, parameters: readonly TypeParameter[]): Expr[] | undefined {
  const { builder, names } = walk;
  const declared = parameters.map(({ at }) => {
    const name = at ? nameOf(at) : "";
    const index = builder.declare({ kind: "typeParameter", name, local: true });
    names.bind(name, ref(index));
    return index;
  });
  declared.forEach((index, position) => {
    const { rootType } = walk.syntax;
    const bounds = parameters[position]!.bounds?.flatMap((bound) => walk.type(bound) ?? []) ?? [];
    if (bounds.length === 0 && rootType) bounds.push(libraryType(rootType));
    builder.at(index).type = bounds.length > 1 ? { is: "union", of: bounds } : bounds[0];
  });
  return declared.length > 0 ? declared.map(ref) : undefined;
}

export function typeParameterRole(parameters: readonly TypeParameter[]): string {
  return parameters.length > 0 ? `<${parameters.map(({ at }) => at?.text).join(",")}>` : "";
}

function joinPath(path: string, name: string): string {
  return path && name ? `${path}.${name}` : path || name;
}
