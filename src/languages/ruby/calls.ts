import { EXTERNAL, member, NULL, ref, UNKNOWN } from "../../model/expressions";
import type { Declaration, Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { ARRAY, defineLambda, defineTitled } from "../support/walk/functions";
import { addedTo, addToUntyped, declareUntyped, isLocal, readUntyped } from "../support/walk/untyped-locals";
import { type ArgumentSyntax, call, callOperator } from "../support/walk/uses";
import { type Handler, type Position, setOf, type Walk } from "../support/walk/walk";
import { BLOCK, isRubyTestFile, keyOf, MACROS, mixIn, parametersIn, symbolText } from "./definitions";

/** Every object has these, and hardly any class has its own. */
const RETURNS_RECEIVER = setOf("freeze dup clone itself");
const CORE = setOf("nil? is_a? kind_of? instance_of? respond_to? frozen? object_id equal?");
const TITLED = /^(?:it|specify|test|scenario|describe|context)$/;

export const CALLS: Record<string, Handler> = {
  identifier: (walk, node) =>
    isLocal(walk, node.text) ? readUntyped(walk, node.text) : send(walk, undefined, node, []),
  call: invocation,
  super: (walk, node) => send(walk, undefined, node, ownArguments(walk)),
  yield: (walk, node) =>
    call(walk, {
      callee: walk.local(BLOCK) ?? UNKNOWN,
      at: node,
      name: BLOCK,
      args: argumentsIn(walk, node.firstChild),
    }),
  "block do_block": block,
  lambda: (walk, node, position) => block(walk, node.field("body") ?? node, position, node.field("parameters")),
};

/** The method that the code is in, through any blocks. */
export function enclosingMethod({ builder }: Walk): Declaration | undefined {
  let found = builder.at(builder.owner);
  while (found.kind === "function" && !found.name) found = builder.at(found.parent);
  return found.kind === "function" ? found : undefined;
}

/** What a bare `super` passes on. */
function ownArguments(walk: Walk): ArgumentSyntax[] {
  return (enclosingMethod(walk)?.parameters ?? []).map((index) => {
    const { name, namedOnly, rest, takesBlock } = walk.builder.at(index);
    const visit = (): Expr => (isLocal(walk, name) ? readUntyped(walk, name) : ref(index));
    const label = namedOnly && !takesBlock ? name : undefined;
    return { node: undefined, name: label, spread: rest !== undefined, trailing: takesBlock, visit };
  });
}

/** In a class's body and in its own methods, `self` is the class. */
export function selfValue(walk: Walk): Expr {
  const instance = walk.self("self");
  const method = enclosingMethod(walk);
  return walk.receiver && (!method || method.receiver) ? { op: "classOf", of: instance } : instance;
}

export function send(
  walk: Walk,
  receiver: Expr | undefined,
  at: SyntaxNode,
  args: ArgumentSyntax[],
  name = at.text,
): Expr {
  if (at.type === "super") {
    const own = enclosingMethod(walk)?.name ?? "";
    return call(walk, { callee: member(walk.self("super"), own), at, name: own, args });
  }
  // A class or a module may have a `new` of its own.
  if (name === "new" && receiver) callOperator(walk, receiver, name, at, []);
  if (name === "new")
    return call(walk, {
      kind: "construct",
      callee: receiver ?? selfValue(walk),
      at,
      name: at.parent?.field("receiver")?.text.split("::").at(-1),
      args,
    });
  const fallback = walk.names.use(name);
  const bare: Expr = walk.receiver ? { op: "member", of: selfValue(walk), name, fallback } : fallback;
  // `x.call` runs a block or a lambda itself.
  const callee: Expr = !receiver
    ? bare
    : name === "call"
      ? { op: "member", of: receiver, name, fallback: receiver }
      : member(receiver, name);
  return call(walk, { callee, at, name, args, receiverName: receiver && receiverName(at) });
}

/** What the receiver is called, in the call that has this name, symbol or block. An item is called as its list is. */
function receiverName(at: SyntaxNode): string | undefined {
  let call = at.parent;
  while (call && call.type !== "call") call = call.parent;
  const receiver = call?.field("receiver");
  if (!receiver || /^(?:self|constant|scope_resolution)$/.test(receiver.type)) return undefined;
  if (receiver.type === "element_reference") return keyNamed(receiver.children[1]);
  const name = /identifier|variable/.test(receiver.type) ? receiver.text : (receiver.field("method")?.text ?? "");
  return at.parent!.type === "block_argument" ? name.replace(/s$/, "") : name;
}

function keyNamed(key: SyntaxNode | undefined): string {
  return key?.type === "simple_symbol" ? symbolText(key) : "";
}

function block(walk: Walk, node: SyntaxNode, position: Position, list = node.field("parameters")): Expr {
  const short = list ? [] : ["_1", "it"].filter((name) => new RegExp(`\\b${name}\\.`).test(node.text));
  const parameters = [
    ...parametersIn(walk, list),
    ...short.map((name) => ({ at: undefined, bind: (value: Expr) => declareUntyped(walk, name, value) })),
  ];
  // `return` in a block leaves the method.
  const { frame } = walk;
  return defineLambda(
    walk,
    { parameters, run: () => ((walk.frame = frame), walk.visit(node.field("body"))) },
    position,
  );
}

function argumentsIn(walk: Walk, list: SyntaxNode | undefined): ArgumentSyntax[] {
  return (list?.children ?? []).map((each): ArgumentSyntax => {
    const name = keyOf(each);
    if (name !== undefined) return { node: each.field("value"), name };
    if (each.type !== "block_argument") return { node: each, spread: each.type.endsWith("splat_argument") };
    const passed = each.firstChild;
    if (passed?.type !== "simple_symbol") return { node: passed, trailing: true };
    const run = (_: Position, [item]: Expr[]): Expr => send(walk, item, passed, [], symbolText(passed));
    return {
      node: passed,
      trailing: true,
      visit: (position) => defineLambda(walk, { parameters: [{ at: undefined }], run }, position),
    };
  });
}

function invocation(walk: Walk, node: SyntaxNode): Expr | void {
  const [receiver, at = node, list, given] = [
    node.field("receiver"),
    node.field("method"),
    node.field("arguments"),
    node.field("block"),
  ];
  const [name, first] = [at === node ? "call" : at.text, list?.firstChild];
  if (!receiver && walk.receiver && walk.isAtMemberLevel && Object.hasOwn(MACROS, name))
    return MACROS[name]!(walk, list?.children ?? [], name);
  if (passesOnMixin(walk, receiver, name, list?.children ?? [])) return;
  const loaded = /^(?:require|require_relative|autoload)$/.test(name) && !receiver ? list?.children.at(-1) : undefined;
  if (loaded?.type === "string" && !loaded.child("interpolation")) {
    const specifier = (name === "require_relative" && !loaded.text.startsWith(".", 1) ? "./" : "") + symbolText(loaded);
    return walk.builder.addImport(node, {
      specifier,
      deferred: name === "autoload" || !walk.isAtMemberLevel || undefined,
    });
  }
  if (first && given && TITLED.test(name) && (receiver?.text ?? "RSpec") === "RSpec" && isRubyTestFile(walk.path)) {
    walk.visit(first);
    return defineTitled(walk, first, node, !/^(?:describe|context)$/.test(name), () => walk.visit(given.field("body")));
  }
  const of = receiver && walk.visit(receiver);
  if (of && name === "class") return { op: "classOf", of };
  if (of && (RETURNS_RECEIVER.has(name) || CORE.has(name))) {
    callOperator(walk, of, name, at, list?.children.map((each) => walk.visit(each)) ?? []);
    return CORE.has(name) ? EXTERNAL : of;
  }
  if (of && given && /^(?:tap|then|yield_self)$/.test(name)) return runWith(walk, walk.hold(of), given, name === "tap");
  if (!of && /^(?:raise|fail)$/.test(name) && first && /^(?:constant|scope_resolution)$/.test(first.type)) {
    const args = argumentsIn(walk, list).slice(1, 2);
    return (call(walk, { kind: "implicit", callee: walk.visit(first), at: first, args }), NULL);
  }
  if (/^(?:proc|lambda)$/.test(name) && given && !of) return walk.visit(given);
  const args = [...argumentsIn(walk, list), ...(given ? [{ node: given, trailing: true }] : [])];
  if (name === "method" && first?.type === "simple_symbol")
    return walk.builder.access("read", member(of ?? selfValue(walk), symbolText(first)), first);
  if (first && /^(?:public_send|send|__send__|try)$/.test(name)) {
    if (first.type === "simple_symbol") return send(walk, of, first, args.slice(1), symbolText(first));
    const prefix = /^:?"(\w+)#\{/.exec(first.text)?.[1];
    if (prefix) {
      walk.visit(first);
      const callee: Expr = { op: "membersStartingWith", of: of ?? selfValue(walk), prefix };
      return call(walk, { callee, at, args: args.slice(1) });
    }
  }
  const result = send(walk, of, at, args, name);
  const pushed =
    /^(?:push|unshift|append|prepend)$/.test(name) && result.op === "result"
      ? walk.builder.siteAt(result.site).args?.[0]
      : undefined;
  if (pushed) addItem(walk, receiver, ARRAY, pushed.value);
  return result;
}

/** What a module mixes into its host, in `self.included(base)` or `included do`, comes with the module. */
function passesOnMixin(walk: Walk, receiver: SyntaxNode | undefined, name: string, args: SyntaxNode[]): boolean {
  const isSent = /^(?:send|__send__)$/.test(name) && args[0]?.type === "simple_symbol";
  const [macro, modules] = isSent ? [symbolText(args[0]!), args.slice(1)] : [name, args];
  if (!/^(?:include|extend|prepend)$/.test(macro) || !walk.receiver || !walk.builder.at(walk.receiver.index).isMixin)
    return false;
  const method = enclosingMethod(walk);
  const isInHook = !method || /^(?:included|extended|prepended)$/.test(method.name);
  if (!isInHook || (receiver && receiver.type !== "identifier")) return false;
  mixIn(walk, modules, macro);
  return true;
}

/** `tap` and `then` run their block at once, so it is walked in place. */
function runWith(walk: Walk, subject: Expr, given: SyntaxNode, givesSubject: boolean): Expr {
  const result = walk.block(() => {
    parametersIn(walk, given.field("parameters"))[0]?.bind?.(subject);
    return walk.visit(given.field("body"));
  });
  return givesSubject ? subject : result;
}

/** Puts a value into the collection that a local or an instance variable holds. */
export function addItem(walk: Walk, holder: SyntaxNode | undefined, className: string, value: Expr): void {
  if (holder?.type === "identifier" && isLocal(walk, holder.text)) addToUntyped(walk, holder.text, className, value);
  else if (holder?.type === "instance_variable" && walk.receiver)
    walk.builder.assignField(walk.receiver.index, holder.text, addedTo(className, value));
}
