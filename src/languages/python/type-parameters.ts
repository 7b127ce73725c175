import { ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { dottedValue, typeFrom } from "./annotations";
import type { Walk } from "./walk";
import { knownName } from "./known-names";
import { parseType, type TypeSyntax } from "./type-syntax";

/** An imported name is taken for a type variable when it is spelled like one: `T`, `_KT`, `T_co`, `ModelT`, `TModel`. */
const TYPE_VARIABLE_NAME = /^_?(?:[A-Z]|[A-Z]T|T[A-Z][a-z]\w*|\w*[a-z]T)(?:_co|_contra)?$/;

/** Walks a definition in the scope of its `[T, U: Bound]` list, if it has one. */
export function withTypeParameters(
  walk: Walk,
  list: SyntaxNode | undefined,
  inner: (parameters?: Expr[]) => void,
): void {
  if (!list) return inner();
  walk.names.within("block", () => {
    const parameters = list.children.map((node) => {
      const [, name = "", bound] = /^\**\s*([^\s:=]*)\s*(?::([^=]*))?/.exec(node.text)!;
      const type = bound ? typeFrom(walk, parseType(bound), node) : undefined;
      const parameter = ref(walk.builder.declare({ kind: "typeParameter", name, local: true, type }));
      walk.names.bind(name, parameter);
      return parameter;
    });
    inner(parameters);
  });
}

/** A class's type variables: those that `Generic[…]` lists, or else those in its bases, in order of appearance. */
export function typeParametersOfBases(walk: Walk, bases: TypeSyntax[]): Expr[] | undefined {
  const listing = bases.find(
    (base) => base.form === "name" && base.args && ["Generic", "Protocol"].includes(knownName(walk, base.name) ?? ""),
  );
  const names = (listing ? [listing] : bases).flatMap((base) =>
    base.form === "name" ? (base.args ?? []).flatMap(namesIn) : [],
  );
  const variables = [...new Set(names)].filter((name) => listing || isTypeVariable(walk, name));
  return variables.length > 0 ? variables.map((name) => dottedValue(walk, name)) : undefined;
}

/** The result of `def copy(self: T) -> T` or `def make(cls: type[T]) -> list[T]`, which say `Self` the older way. */
export function resultAsSelf(walk: Walk, method: SyntaxNode): TypeExpr | undefined {
  const written = method.field("parameters")?.firstChild?.field("type")?.text ?? "";
  const name = /^["']?(?:(?:\w+\.)?[Tt]ype\[)?["']?(\w+)[\]"']*$/.exec(written)?.[1];
  const result = method.field("return_type")?.text;
  if (!name || !result || !isTypeVariable(walk, name) || knownName(walk, "Self") !== "Self") return undefined;
  return typeFrom(walk, parseType(result.replace(new RegExp(`\\b${name}\\b`, "g"), "Self")));
}

function namesIn(syntax: TypeSyntax): string[] {
  if (syntax.form === "name") return syntax.args?.flatMap(namesIn) ?? [syntax.name];
  return "of" in syntax ? syntax.of.flatMap(namesIn) : [];
}

function isTypeVariable(walk: Walk, name: string): boolean {
  const definition = walk.definitionOf(name);
  const kind = definition?.op === "ref" ? walk.builder.at(definition.to).kind : undefined;
  return kind === "typeParameter" || (kind === "import" && TYPE_VARIABLE_NAME.test(name));
}

/** Blanks the defaults in `class A[T = int]`, which the grammar does not know. */
export function withoutTypeParameterDefaults(source: string): string {
  return source.replace(/^[ \t]*(?:class|def|async def|type) \w+\[[^]{0,1000}?\](?=\s*[(:=])/gm, (header) => {
    let [depth, inDefault] = [0, false];
    return header.replace(/./g, (character) => {
      if (character === "]" || character === ")") depth--;
      if (depth === 0 || (depth === 1 && character === ",")) inDefault = false;
      if (depth === 1 && character === "=") inDefault = true;
      if (character === "[" || character === "(") depth++;
      return inDefault ? " " : character;
    });
  });
}
