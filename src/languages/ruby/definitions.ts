import { member, ref, union, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { defineType, fullName } from "../support/walk/definitions";
import { defineFunction, type Parameter } from "../support/walk/functions";
import { declareUntyped } from "../support/walk/untyped-locals";
import { callOperator } from "../support/walk/uses";
import { type Handler, MAX_NAME_PARTS, moduleNamed, type Walk } from "../support/walk/walk";

/** The local that holds a method's block. */
export const BLOCK = "&";

export const DEFINITIONS: Record<string, Handler> = {
  "class module": (walk, node) => defineNested(walk, node, constantsIn(node.field("name"))),
  singleton_class(walk, node) {
    const outer = walk.container;
    walk.container = { ...outer, isStatic: true };
    walk.visit(node.field("body"));
    walk.container = outer;
  },
  "method singleton_method"(walk, node) {
    const [at, body, list] = [node.field("name"), node.field("body"), node.field("parameters")];
    if (!at) return;
    const parameters = parametersIn(walk, list);
    const takesBlock = !list?.child("block_parameter") && /\byield\b/.test(body?.text ?? "");
    if (takesBlock)
      parameters.push({ at: undefined, name: BLOCK, facts: { optional: true, namedOnly: true, takesBlock: true } });
    defineFunction(walk, {
      at,
      nodes: [node],
      signature: node.tree.source.slice(node.start, (list ?? at).end),
      distinctions: [node.type === "singleton_method" || walk.container.isStatic ? "self" : ""],
      isStatic: node.type === "singleton_method" || undefined,
      isTest: at.text.startsWith("test_") && isRubyTestFile(walk.path),
      // A class's own methods are inherited and overridden like any other.
      facts: {
        final: undefined,
        abstract: /^raise NotImplementedError\b.*$/.test(body?.text ?? "") || undefined,
      },
      parameters,
      run: (position) => walk.visit(body, position),
    });
  },
  alias(walk, node) {
    const [name, old] = [node.field("name"), node.field("alias")];
    if (name && old) defineSecondName(walk, symbolText(name), symbolText(old));
  },
};

/** What the calls in a class body that define things do. Each gets the arguments. */
export const MACROS: Record<string, (walk: Walk, args: SyntaxNode[], name: string) => void> = {
  include: mixIn,
  prepend: mixIn,
  extend: mixIn,
  attr_reader: attributes,
  attr_writer: attributes,
  attr_accessor: attributes,
  def_delegators: (walk, [to, ...names]) => names.forEach((name) => defineDelegate(walk, to, name, name)),
  def_delegator: (walk, [to, old, name = old]) => old && name && defineDelegate(walk, to, name, old),
  delegate(walk, args) {
    const option = (key: string): SyntaxNode | undefined => args.find((each) => keyOf(each) === key)?.field("value");
    const names = option("prefix") ? [] : args.filter(({ type }) => type === "simple_symbol");
    for (const name of names) defineDelegate(walk, option("to"), name, name);
  },
  alias_method: (walk, [name, old]) => name && old && defineSecondName(walk, symbolText(name), symbolText(old)),
};

export function isRubyTestFile(path: string): boolean {
  return /(?:^|\/)(?:test|spec)\/|_(?:test|spec)\.rb$|(?:^|\/)(?:test|spec)_[^/]*$/.test(path);
}

export function symbolText({ text }: SyntaxNode): string {
  return text.replace(/^:?["']?|["']$/g, "");
}

/** The key of `a: 1`, `:a => 1` or `"a" => 1`. */
export function keyOf(pair: SyntaxNode): string | undefined {
  const key = pair.field("key");
  const isConstant = key && /symbol$|^string$/.test(key.type) && !key.child("interpolation");
  return isConstant ? symbolText(key) : undefined;
}

export function parametersIn(walk: Walk, list: SyntaxNode | undefined): Parameter[] {
  return (list?.children ?? []).map((each): Parameter => {
    const at = each.type === "identifier" ? each : each.field("name");
    const isNamed = each.type === "keyword_parameter" || each.type === "block_parameter";
    const rest =
      each.type === "splat_parameter" || each.type === "forward_parameter"
        ? "positional"
        : each.type === "hash_splat_parameter"
          ? "named"
          : undefined;
    const bind = (value: Expr): void => {
      if (each.type === "block_parameter" && list!.type === "method_parameters") walk.bindLocal(BLOCK, value);
      if (at) declareUntyped(walk, at.text, value);
      else for (const part of each.children) declareUntyped(walk, part.text, { op: "unknown" });
    };
    const facts: Parameter["facts"] = {
      namedOnly: isNamed || undefined,
      rest,
      takesBlock: each.type === "block_parameter" || undefined,
      optional: each.type === "block_parameter" || each.field("value") !== undefined || undefined,
    };
    return { at, defaultValue: each.field("value"), facts, bind };
  });
}

/** The value of `A::B`, as far as it is made of constants. */
export function constantValue(walk: Walk, node: SyntaxNode): Expr | undefined {
  const [first, ...rest] = constantsIn(node).map(({ text }) => text);
  if (first === undefined) return undefined;
  return rest.reduce(member, node.text.startsWith("::") ? member(moduleNamed(""), first) : walk.names.use(first));
}

function constantsIn(node: SyntaxNode | undefined): SyntaxNode[] {
  const names: SyntaxNode[] = [];
  for (; node?.type === "scope_resolution" && names.length < MAX_NAME_PARTS; node = node.field("scope"))
    names.unshift(node.field("name") ?? node);
  return !node ? names : node.type === "constant" ? [node, ...names] : [];
}

function typeNamed(walk: Walk, node: SyntaxNode): TypeExpr {
  const name = constantValue(walk, node);
  return name ? { is: "named", name } : (walk.visit(node), { is: "any" });
}

/** Any file may open a class again, so each definition is a part. `class A::B` is one of `A` too, which is no symbol. */
function defineNested(walk: Walk, node: SyntaxNode, [at, ...inner]: SyntaxNode[]): void {
  if (!at) return;
  const isLast = inner.length === 0;
  const [path, base] = [
    [walk.container.path, at.text].filter(Boolean).join("."),
    isLast ? node.field("superclass")?.firstChild : undefined,
  ];
  if (!isLast && at.text === walk.receiver?.name) return defineNested(walk, node, inner);
  // The superclass is looked up outside the class.
  const supertypes = base ? [typeNamed(walk, base)] : [];
  if (base) runHook(walk, base, "inherited");
  const memberOf = [walk.container.memberOf, at.text].filter(Boolean).join(".");
  const outer = walk.receiver;
  const index = defineType(walk, {
    kind: "class",
    isHidden: !isLast,
    at,
    nodes: [node],
    signature: node.tree.source.slice(node.start, (base ?? at).end),
    facts: { partOf: fullName(walk, at.text), isMixin: (isLast && node.type === "module") || undefined },
    supertypes: () => supertypes,
    members() {
      if (isLast) return void walk.visit(node.field("body"));
      walk.container = { ...walk.container, path, memberOf };
      defineNested(walk, node, inner);
    },
  });
  // By convention, what includes a module is extended with its `ClassMethods`.
  if (outer && at.text === "ClassMethods")
    walk.builder.at(outer.index).supertypes!.push({ is: "named", name: ref(index) });
}

/** What is mixed in later is looked in first. */
export function mixIn(walk: Walk, args: SyntaxNode[], macro: string): void {
  const modules = args.filter(({ type }) => type !== "self");
  walk.builder.at(walk.receiver!.index).supertypes!.unshift(...modules.map((each) => typeNamed(walk, each)));
  for (const each of modules) runHook(walk, each, macro.replace(/e?$/, "ed"));
}

/** Ruby tells a class that it is inherited, and a module that it is mixed in. */
function runHook(walk: Walk, node: SyntaxNode, hook: string): void {
  const told = constantValue(walk, node);
  if (told) callOperator(walk, told, hook, node, [UNKNOWN]);
}

function attributes(walk: Walk, args: SyntaxNode[], macro: string): void {
  for (const at of args.filter(({ type }) => type === "simple_symbol" || type === "string")) {
    const [name, owner] = [symbolText(at), walk.container.index];
    const shared = { at, nodes: [at], signature: `${macro} ${at.text}`, facts: { final: undefined } };
    if (macro !== "attr_writer")
      defineFunction(walk, { ...shared, name, parameters: [], run: () => member(walk.self("self"), `@${name}`) });
    if (macro !== "attr_reader")
      defineFunction(walk, {
        ...shared,
        name: `${name}=`,
        parameters: [{ at: undefined, name: "value" }],
        run: (_, values) => walk.builder.assignField(owner, `@${name}`, union(values)),
      });
  }
}

function defineSecondName(walk: Walk, name: string, old: string): void {
  if (walk.receiver && walk.isAtMemberLevel) declareStandIn(walk, name, member(ownValue(walk), old));
}

/** A method that passes its call on to what a field or another method holds. */
function defineDelegate(walk: Walk, to: SyntaxNode | undefined, name: SyntaxNode, old: SyntaxNode): void {
  if (!to || !/^:?["']?@?\w+["']?$/.test(to.text)) return;
  const holder = member(ownValue(walk), symbolText(to));
  // The getter runs only when the method does, so its site must make no edge.
  const held = to.text.includes("@") ? holder : walk.builder.call("annotation", holder, to);
  declareStandIn(walk, symbolText(name), member(held, symbolText(old)));
}

function ownValue(walk: Walk): Expr {
  return walk.container.isStatic ? { op: "classOf", of: walk.self("self") } : walk.self("self");
}

function declareStandIn(walk: Walk, name: string, callee: Expr): void {
  const receiver = walk.container.isStatic ? "class" : undefined;
  walk.declare({ kind: "function", name, receiver, expandsTo: [callee] });
}
