/** Classes and objects that are put together by assignment: constructor functions, prototypes, `app.use = …`. */
import { getOrCreate } from "../../model/collections";
import { ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { docOf } from "./docs";
import { defineFunction } from "./functions";
import { addMembers } from "./literals";
import { argumentsOfCallTo, prototypeOwner, unwrap } from "./syntax";
import { CONSTRUCTOR } from "./traits";
import { dottedName, typeOf } from "./values";
import { type Holder, type Naming, receiverOf, type Walk } from "./walk";

const USED_AS_CLASS = /(?<![\w$.])([\w$]+)\.prototype\b((?:\.[\w$]+)?\s*=[^=])?|\binherits\(\s*([\w$]+)/g;
const CAPITALISED_FUNCTION = /\bfunction\s+([A-Z][\w$]*)\s*\([^()]*\)\s*\{[^{}]{0,400}?\bthis\.[\w$]+\s*=[^=]/g;

/** The names that the source treats as constructors. It is known before the walk, as a class is declared before its parts. */
export function findConstructorNames(source: string): Set<string> {
  const names = new Set<string>();
  if (source.includes(".prototype") || source.includes("inherits(")) {
    for (const [, owner = "", assignment, heir] of source.matchAll(USED_AS_CLASS)) {
      if (heir || assignment || /^[A-Z]/.test(owner)) names.add(heir ?? owner);
    }
  }
  for (const [, name] of source.matchAll(CAPITALISED_FUNCTION)) names.add(name!);
  return names;
}

/** Declares the classes early, since `inherits(A, B)` often stands above `function A`. */
export function hoistConstructorFunctions(walk: Walk, statements: SyntaxNode[]): void {
  for (const statement of statements) {
    const name = statement.type === "function_declaration" ? statement.field("name")?.text : undefined;
    if (!name || !walk.constructorNames.has(name)) continue;
    const declaration = walk.declare({ kind: "class", name }, walk.containerOf());
    walk.hoistedClasses.set(statement.row, declaration);
    walk.bind(name, ref(declaration));
    walk.setHolder(name, { declaration, isStatic: true });
  }
}

/** If the function is used as a class, makes it one with the function as its constructor. */
export function defineConstructorFunction(walk: Walk, node: SyntaxNode, naming: Naming): number | undefined {
  const { name, at, nodes } = naming;
  const isExpression = node.type === "function_expression" && walk.constructorNames.has(name);
  const index = isExpression
    ? walk.declare({ kind: "class", name }, naming.memberOf)
    : walk.hoistedClasses.get(node.row);
  if (index === undefined) return undefined;
  walk.show(index, { kind: "class", at, nodes, signature: `function ${name}`, doc: docOf(nodes) });
  const constructor: Naming = { name: CONSTRUCTOR, at, nodes, kind: "method", memberOf: index };
  defineFunction(walk, node, { naming: constructor, receiver: receiverOf(index) });
  return index;
}

/** The declaration behind `name` or `Class.prototype`. */
export function holderOf(walk: Walk, node: SyntaxNode): Holder | undefined {
  const owner = prototypeOwner(node);
  const name = unwrap(owner ?? node);
  const holder = name.type === "identifier" ? walk.holderNamed(name.text) : undefined;
  if (!owner) return holder;
  return holder?.isStatic ? { declaration: holder.declaration } : undefined;
}

/** The class or object that takes the holder's members. A function or variable gets an object for that. */
export function memberOwner({ builder, companions }: Walk, { declaration }: Holder): number {
  const { kind } = builder.at(declaration);
  if (kind === "class" || kind === "object") return declaration;
  return getOrCreate(companions, declaration, () => builder.declare({ kind: "object", name: "" }, declaration));
}

/** `Class.prototype = value`. */
export function replacePrototype(walk: Walk, owner: number, value: SyntaxNode): Expr {
  if (value.type === "object") addMembers(walk, owner, value, { areSymbols: true });
  else if (value.type === "new_expression") {
    walk.visit(value);
    const name = dottedName(walk, value.field("constructor"));
    if (name) inherit(walk, owner, { is: "named", name });
  } else inherit(walk, owner, prototypeType(walk, argumentsOfCallTo(value, "Object.create")?.[0] ?? value));
  return ref(owner);
}

/** The value of a call that builds or extends a prototype chain, or nothing for any other call. */
export function evaluatePrototypeCall(walk: Walk, name: string, node: SyntaxNode): Expr | undefined {
  if (name === "create") {
    const [prototype, ...rest] = argumentsOfCallTo(node, "Object.create") ?? [];
    if (!prototype) return undefined;
    const index = walk.builder.declare({ kind: "object", name: "" });
    if (prototype.type !== "null") inherit(walk, index, prototypeType(walk, prototype));
    rest.forEach((argument) => walk.visit(argument));
    return ref(index);
  }
  if (name !== "inherits" && name !== "setPrototypeOf" && name !== "assign") return undefined;
  const [heir, ...sources] = node.field("arguments")?.children ?? [];
  const holder = heir && holderOf(walk, heir);
  if (!holder || sources.length === 0) return undefined;
  if (name === "assign" && !argumentsOfCallTo(node, "Object.assign")) return undefined;
  if (memberOwner(walk, holder) !== holder.declaration) {
    // A function has no supertypes, so its name stands for the prototype's members as well.
    const { owner } = walk.builder;
    const isOwnFactory = walk.builder.at(owner).name === sources[0]!.text;
    const prototype = isOwnFactory ? { declaration: owner } : holderOf(walk, sources[0]!);
    if (prototype && name === "setPrototypeOf") walk.names.addTo(heir.text, ref(memberOwner(walk, prototype)));
    return undefined;
  }
  const { declaration, isStatic } = holder;
  for (const source of sources) {
    if (source.type === "object") addMembers(walk, declaration, source, { areSymbols: true, isStatic });
    else if (name === "inherits") inherit(walk, declaration, { is: "named", name: walk.visit(source) });
    else if (isStatic) walk.visit(source);
    else if (name !== "assign") inherit(walk, declaration, prototypeType(walk, source));
    // What is copied in hides what was inherited, and what was copied before.
    else (walk.builder.at(declaration).supertypes ??= []).unshift(prototypeType(walk, source));
  }
  return ref(declaration);
}

export function inherit(walk: Walk, heir: number, supertype: TypeExpr): void {
  (walk.builder.at(heir).supertypes ??= []).push(supertype);
}

/** `Base.prototype` stands for the class; any other value for itself. */
export function prototypeType(walk: Walk, node: SyntaxNode): TypeExpr {
  const owner = prototypeOwner(node);
  return owner ? { is: "named", name: walk.visit(owner) } : typeOf(walk.visit(node));
}
