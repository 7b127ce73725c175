/** Functions, methods, constructors and lambdas. */
import { ANY_TYPE, ref } from "../../../model/expressions";
import type { Declaration, Expr, TypeExpr } from "../../../model/facts";
import type { SyntaxNode } from "../syntax-tree";
import { libraryType } from "../values";
import { declareTypeParameters, type Definition, show, type TypeParameter, typeParameterRole } from "./definitions";
import { parameterRoles } from "./symbols";
import { type Walk, nameOf, type Position } from "./walk";

export const CONSTRUCTOR = "constructor";
/** The class of every library summary that arrays and the remaining arguments of a call are. */
export const ARRAY = "Array";
const MAX_TITLE_LENGTH = 120;

export interface Parameter {
  at: SyntaxNode | undefined;
  name?: string;
  type?: SyntaxNode;
  /** Reads the type where it is not just that of one node. */
  readType?(): TypeExpr | undefined;
  defaultValue?: SyntaxNode;
  /** It gathers the remaining arguments, and `type` is that of each. */
  isRepeated?: boolean;
  facts?: Pick<Declaration, "optional" | "namedOnly" | "rest" | "takesBlock" | "takesTemporary">;
  /** Binds what the code calls it, where that is not just its name. */
  bind?(value: Expr): void;
}

export interface Code {
  typeParameters?: TypeParameter[];
  parameters: Parameter[];
  returns?(): TypeExpr | undefined;
  /** Walks the body, and returns its value where the function gives that back. Left out, there is no body. */
  run?(position: Position, parameters: Expr[]): Expr | void;
}

export type FunctionDefinition = Definition & Code;

export function defineFunction(walk: Walk, definition: FunctionDefinition): number {
  const { at, name = nameOf(at), isStatic = walk.container.isStatic, parameters, facts } = definition;
  const isMethod = walk.isAtMemberLevel && walk.receiver?.index === walk.container.index;
  const index = walk.declare({
    kind: "function",
    name,
    receiver: isStatic && isMethod ? "class" : undefined,
    final: isStatic || name === CONSTRUCTOR ? true : undefined,
    abstract: definition.run ? undefined : true,
    overriding: isMethod ? markedAsOverriding(definition) : undefined,
    ...facts,
  });
  const types = parameters.map(({ type, isRepeated }) => (type?.text ?? "") + (isRepeated ? "[]" : ""));
  const roles = parameterRoles(types, typeParameterRole(definition.typeParameters ?? []));
  const role = definition.role ?? (facts?.accessor === "set" ? "setter" : undefined);
  show(walk, index, isMethod ? "method" : "function", { ...definition, role }, roles);
  walkCode(walk, index, definition);
  return index;
}

/** These languages all use the same words, and only C++ puts one after the parameters. */
function markedAsOverriding({ nodes, at, body }: Definition): boolean | undefined {
  const { source } = at.tree;
  const node = nodes.at(-1)!;
  const before = source.slice(node.start, at.start);
  const after = source.slice(at.end, body?.start ?? at.end);
  if (/\boverride\s|@Override\b/.test(before) || /\)[\w\s&]*\boverride\b[^()]*$/.test(after)) return true;
  return /\bprivate\s/.test(before) ? false : undefined;
}

/** An anonymous function, which counts as part of the one around it. */
export function defineLambda(walk: Walk, code: Code, { expected, passedTo }: Position): Expr {
  const index = walk.builder.declare({ kind: "function", name: "", local: true, expected, passedTo });
  walkCode(walk, index, code);
  return ref(index);
}

/** The body of `test("title") { … }` or of a group of tests, as a symbol that is named by its title. */
export function defineTitled(walk: Walk, title: SyntaxNode, node: SyntaxNode, isTest: boolean, run: () => void): void {
  const text = title.text.replace(/^\w?["']+|["']$/g, "").replace(/\s+/g, " ");
  const name = [...text].slice(0, MAX_TITLE_LENGTH).join("").trim() || "test";
  const index = walk.builder.declare({ kind: "function", name, local: true });
  walk.block(() => show(walk, index, "function", { at: title, nodes: [node], signature: "", isTest }));
  walkCode(walk, index, { parameters: [], run });
}

/** Walks the value of a `return`. */
export function returning(walk: Walk, node: SyntaxNode | undefined): void {
  const { frame } = walk;
  if (!node) return;
  const value = walk.visit(node, { expected: frame?.expected });
  frame?.returns.push(value);
}

export function parameterType(walk: Walk, { type, readType, isRepeated }: Parameter): TypeExpr | undefined {
  const written = readType ? readType() : walk.type(type);
  return isRepeated ? libraryType(ARRAY, written ?? ANY_TYPE) : written;
}

/** Walks the parameters and the body of a function that is declared already. */
export function walkCode(walk: Walk, index: number, code: Code): void {
  const { builder, names, frame: outer } = walk;
  const declaration = builder.at(index);
  builder.inside(index, () =>
    names.within("function", () => {
      declaration.typeParameters = declareTypeParameters(walk, code.typeParameters ?? []);
      declaration.parameters = code.parameters.map((parameter) => declareParameter(walk, parameter));
      const expected = (declaration.type = code.returns?.());
      const frame = (walk.frame = { returns: [] as Expr[], expected });
      const value = code.run?.({ expected }, declaration.parameters.map(ref));
      if (value) frame.returns.push(value);
      if (code.run && frame.returns.length > 0) declaration.values = [...new Set(frame.returns)];
    }),
  );
  walk.frame = outer;
}

function declareParameter(walk: Walk, parameter: Parameter): number {
  const { at, name = at ? nameOf(at) : "", defaultValue, isRepeated, facts } = parameter;
  const type = parameterType(walk, parameter);
  const index = walk.builder.declare({
    kind: "parameter",
    name,
    type,
    values: defaultValue && [walk.visit(defaultValue, { expected: type })],
    optional: defaultValue && true,
    rest: isRepeated ? "positional" : undefined,
    ...facts,
  });
  if (parameter.bind) parameter.bind(ref(index));
  else if (name) walk.bindLocal(name, ref(index));
  return index;
}
