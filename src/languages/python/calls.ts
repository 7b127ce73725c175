import { EXTERNAL, member, ref, union, UNKNOWN } from "../../model/expressions";
import type { Argument, Expr } from "../../model/facts";
import { withJustAssigned } from "../support/just-assigned";
import type { SyntaxNode } from "../support/syntax-tree";
import { typeFrom } from "./annotations";
import { collection, elementOf, entriesFrom, isSplat, iterate, noteMutation } from "./containers";
import { valueOfName } from "./expressions";
import type { Affixes, Walk } from "./walk";
import { dynamicImport, notePublicNames } from "./imports";
import { dottedName, knownNameOf, lastName } from "./known-names";
import { constantPrefix, constantSuffix, stringValue } from "./literals";
import { TRUTH_METHODS } from "./operators";
import { braceFormatted } from "./strings";
import { storeMember } from "./targets";
import { parseType } from "./type-syntax";

/** Built-in functions that hand their work to a method of their argument. */
const DELEGATED_METHODS = new Map<string, string | string[]>([
  ...["len", "str", "repr", "iter", "next", "hash", "int", "float", "abs", "bytes", "format", "reversed"].map(
    (name): [string, string] => [name, `__${name}__`],
  ),
  ["bool", TRUTH_METHODS],
  ["print", "__str__"],
]);
const ITERATING_FUNCTIONS = new Set(["list", "tuple", "set", "frozenset", "sorted"]);

export function visitCall(walk: Walk, node: SyntaxNode): Expr | void {
  const written = node.field("function");
  const target = written?.type === "list_splat" ? written.firstChild : written;
  const list = node.field("arguments");
  if (!target) return;
  const nodes = list?.type === "argument_list" ? list.children : list ? [list] : [];
  const known = knownNameOf(walk, target);
  if (known === "super") return superOf(walk, nodes);

  const callee = withJustAssigned(walk.names, calleeOf(walk, target), target, node);
  const args = nodes.map((argument) => argumentOf(walk, argument));
  const name = calleeName(target);
  // `__new__` is the one method whose receiver is always spelled out.
  const created = name === "__new__" ? args.shift()?.value : undefined;
  const result = walk.builder.call("call", callee, lastName(target), args.length > 0 ? { name, args } : { name });
  for (const { value } of args) {
    if (value.op === "ref" && walk.builder.at(value.to).name === "") walk.builder.at(value.to).passedTo = result.site;
  }
  if (callee.op === "member") {
    noteMutation(walk, callee.of, callee.name, args);
    if (callee.of.op === "global" && callee.of.name === "__all__" && name !== "remove")
      notePublicNames(walk, nodes[0], "add");
  }
  const format = name === "format" ? stringValue(target.field("object")) : undefined;
  if (format !== undefined) return braceFormatted(walk, format, args, lastName(target));
  if (created) return instanceOf(walk, created) ?? result;
  return (known && args.length > 0 && modelledResult(walk, known, nodes, args, target)) || result;
}

export function calleeName(target: SyntaxNode): string | undefined {
  const name = lastName(target);
  return name.type === "identifier" ? name.text : undefined;
}

export function calleeOf(walk: Walk, target: SyntaxNode): Expr {
  if (target.type === "identifier" || target.type === "attribute") return walk.visitWith(valueOfName, target);
  const generic = target.type === "subscript" ? target.field("value") : undefined;
  // `Box[int]()` makes a Box, while `HANDLERS[kind]()` calls an item.
  if (!generic || !/(?:^|\.)_?[A-Z]+[a-z][^.]*$/.test(dottedName(generic) ?? "")) return walk.visit(target);
  for (const argument of target.fields("subscript")) walk.visit(argument);
  return calleeOf(walk, generic);
}

function argumentOf(walk: Walk, node: SyntaxNode): Argument {
  if (node.type === "keyword_argument") {
    const at = { line: node.line, column: node.column };
    return { name: node.field("name")?.text, at, value: walk.visit(node.field("value")) };
  }
  const value = walk.visit(node);
  if (!isSplat(node)) return { value };
  if (node.type !== "dictionary_splat") iterate(walk, value, node);
  return { value, spread: true };
}

function superOf(walk: Walk, [first]: SyntaxNode[]): Expr | void {
  const named = first?.type === "identifier" ? walk.definitionOf(first.text) : undefined;
  const from = named?.op === "ref" && walk.builder.at(named.to).kind === "class" ? named.to : walk.body.class;
  if (from !== undefined) return { op: "super", class: from };
}

function instanceOf(walk: Walk, created: Expr): Expr | undefined {
  const value = created.op === "global" ? (walk.definitionOf(created.name) ?? created) : created;
  if (value.op === "classOf") return value.of;
  return value.op === "ref" ? { op: "typed", type: { is: "named", name: value } } : undefined;
}

/** The value of a call to a standard function that no signature could describe. */
function modelledResult(walk: Walk, known: string, nodes: SyntaxNode[], args: Argument[], at: SyntaxNode): Expr | void {
  const [first, second, third] = args.map(({ value }) => value) as [Expr, Expr?, Expr?];
  const delegated = DELEGATED_METHODS.get(known);
  if (delegated) walk.callMethod(first, delegated, at);
  if (ITERATING_FUNCTIONS.has(known)) iterate(walk, first, at);
  // A list asks how much room it needs.
  if (known === "list" || known === "sorted") walk.callMethod(first, "__len__", at);
  switch (known) {
    case "map": {
      const mapped = DELEGATED_METHODS.get(knownNameOf(walk, nodes[0]) ?? "");
      if (mapped && second) walk.callMethod(elementOf(second), mapped, at);
      return;
    }
    case "type":
      return second ? undefined : { op: "classOf", of: first };
    case "cast": {
      const type = typeFrom(walk, parseType(nodes[0]!.text));
      if (type.is === "any" || type.is === "function" || !second) return second;
      // A cast to a type variable is how a decorator passes its wrapper off as the original.
      const named = walk.definitionOf(stringValue(nodes[0]) ?? nodes[0]!.text);
      const isVariable = named?.op === "ref" && walk.builder.at(named.to).kind === "typeParameter";
      return isVariable ? union([second, { op: "typed", type }]) : { op: "typed", type };
    }
    case "partial":
    case "partialmethod":
      return { op: "union", of: [first], partlyApplied: true };
    case "staticmethod":
    case "classmethod":
    case "update_wrapper":
      return first;
    case "property":
      return accessorPair(args);
    case "object.__getattribute__":
      return attributeNamedBy(walk, first, nodes[1]);
    case "import_module":
      return dynamicImport(walk, nodes);
    case "dict":
      return args.every(({ name, spread }) => name ?? spread) ? collection("dict", entriesFrom(args)) : undefined;
    case "hasattr":
    case "getattr": {
      const found = attributeNamedBy(walk, first, nodes[1]);
      return known === "hasattr" ? EXTERNAL : union(third ? [found, third] : [found]);
    }
    case "object.__setattr__": {
      // From outside its class's syntax, a private name is spelled with the class's before it.
      const name = stringValue(nodes[1])?.replace(/^_[A-Z]\w*?(?=__[a-z])/, "");
      return name && third ? storeMember(walk, first, name, third) : undefined;
    }
    case "setattr": {
      const name = stringValue(nodes[1]);
      if (!third) return;
      if (!name) return void walk.callMethod(first, "__setattr__", at);
      walk.builder.access("write", member(first, name), nodes[1]!);
      storeMember(walk, first, name, third);
    }
  }
}

/** `property(getter, setter, deleter)`. */
function accessorPair(args: Argument[]): Expr {
  const items = ["get", "set", "delete"].flatMap((key, position) => {
    const argument = args.find(({ name }, at) => (name ? name === `f${key.slice(0, 3)}` : at === position));
    return argument ? { slot: 0, key, value: argument.value } : [];
  });
  return collection("property", items);
}

function attributeNamedBy(walk: Walk, of: Expr, nameNode: SyntaxNode | undefined): Expr {
  const name = stringValue(nameNode);
  if (name) return walk.builder.access("read", member(of, name), nameNode!);
  const affixes = affixesOf(walk, nameNode);
  if (affixes) return { op: "membersStartingWith", of, ...affixes };
  noteForwarding(walk, of, nameNode);
  return of.op === "self" ? { op: "membersStartingWith", of, prefix: "", uncalled: true } : UNKNOWN;
}

/** `def __getattr__(self, name): return getattr(self.wrapped, name)`. */
function noteForwarding({ owner, builder }: Walk, of: Expr, nameNode: SyntaxNode | undefined): void {
  const asked = owner.name === "__getattr__" ? owner.parameters?.[0] : undefined;
  if (asked === undefined || builder.at(asked).name !== nameNode?.text) return;
  owner.forwardsTo ??= ref(builder.declare({ kind: "variable", name: "", local: true, values: [of] }));
}

/** What a computed name starts and ends with. Tidying its end, as `name.strip()` does, leaves the start as it is. */
function affixesOf(walk: Walk, node: SyntaxNode | undefined): Affixes | undefined {
  if (node?.type === "identifier") return walk.body.affixes?.get(node.text);
  const method = node?.type === "call" ? node.field("function") : undefined;
  const name = method?.field("attribute")?.text;
  if (name === "lower" || name === "replace" || name === "strip") {
    const prefix = affixesOf(walk, method!.field("object"))?.prefix;
    return prefix ? { prefix: name === "lower" ? prefix.toLowerCase() : prefix } : undefined;
  }
  const prefix = constantPrefix(node);
  return prefix ? { prefix, suffix: constantSuffix(node) } : undefined;
}
