import { member, union } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { typed } from "../support/values";
import { defineExtension, inNamespace, type TypeParameter } from "../support/walk/definitions";
import { type Code, CONSTRUCTOR, defineFunction, walkCode } from "../support/walk/functions";
import { call, positional } from "../support/walk/uses";
import { childrenOfType, type Walk } from "../support/walk/walk";
import { isConstant, leadsToConstant, noteConstness } from "./constness";
import { heldByValue, noteObject } from "./objects";
import { staysInFile } from "./preprocessor";
import { looksLikeMacro } from "./tokens";
import { type Declarator, nameValue, parametersIn, partsOf, readDeclarator, spelling } from "./types";
import { declareWrittenNames, defineWritten } from "./written-heads";

const TEST_MACRO = /^(?:TYPED_)?TEST(?:_[FP])?$|^(?:BOOST_\w+_TEST_CASE|START_TEST)$/;

export function hasSpecifier(node: SyntaxNode, word: string): boolean {
  return node.allChildren.some(
    ({ type, text }) => (type === "storage_class_specifier" || type === word) && text === word,
  );
}

/** Static, or in a namespace with no name. */
export function isFileOnly(walk: Walk, node: SyntaxNode): true | undefined {
  if (walk.receiver || !staysInFile(walk)) return undefined;
  const around = templateAround(node).whole.parent?.parent;
  return (
    hasSpecifier(node, "static") || (around?.type === "namespace_definition" && !around.field("name")) || undefined
  );
}

export function templateAround(node: SyntaxNode): { whole: SyntaxNode; typeParameters: TypeParameter[] } {
  const whole = node.parent?.type === "template_declaration" ? node.parent : node;
  const list = whole === node ? [] : (whole.field("parameters")?.children ?? []);
  return {
    whole,
    typeParameters: list.map((each) => ({
      at: each.type.includes("type_parameter") ? each.child("type_identifier") : undefined,
    })),
  };
}

/** A definition or a prototype, in its class or outside. */
export function func(walk: Walk, node: SyntaxNode, declarator: Declarator): void {
  const parts = partsOf(declarator.name);
  const [at, owners] = [parts.at(-1), parts.slice(0, -1).map(({ text }) => text)];
  if (!at || !declarator.signature) {
    const body = node.field("body");
    return void (body && defineWritten(walk, body) ? undefined : walk.visit(body));
  }
  if (TEST_MACRO.test(at.text) && !node.field("type")) return test(walk, node, at, declarator.signature);
  if (owners.length === 0) return define(walk, node, declarator, at, walk.receiver?.name);
  // Only the file itself can say that a qualifier is a namespace.
  if (node.tree.source.includes(`namespace ${owners.join("::")}`))
    return inNamespace(walk, owners, () => define(walk, node, declarator, at));
  const { typeParameters } = templateAround(node);
  defineExtension(walk, {
    name: owners.join("."),
    label: owners.at(-1),
    // A nested class sees the names of the class around it.
    facts: owners.length > 1 ? { opens: [nameValue(walk, declarator.name!, owners.slice(0, -1))] } : undefined,
    typeParameters,
    type: () => ({
      is: "named",
      name: nameValue(walk, declarator.name!, owners),
      args: walk.types(declarator.name!.field("scope")?.field("arguments")?.children),
    }),
    members: () => define(walk, node, declarator, at, owners.at(-1)),
  });
}

function define(walk: Walk, node: SyntaxNode, { signature }: Declarator, at: SyntaxNode, className?: string): void {
  const body = node.field("body") ?? node.child("try_statement");
  const name = at.text === className ? CONSTRUCTOR : spelling(at);
  const { whole, typeParameters } = templateAround(node);
  const isInClass = walk.builder.at(walk.container.index).kind === "class";
  const isVirtual = hasSpecifier(node, "virtual") || signature!.child("virtual_specifier") !== undefined;
  const facts = {
    fileOnly: isFileOnly(walk, node),
    forConstant: isConstant(signature) || undefined,
    toConstant: isConstant(node) || leadsToConstant(node, false) || undefined,
    returnsObject: returnsObject(walk, node, signature!, typeParameters),
    final: (isInClass && !isVirtual) || name === CONSTRUCTOR ? (true as const) : undefined,
  };
  const code: Code = {
    typeParameters,
    parameters: parametersIn(walk, signature!.field("parameters")),
    returns: () => walk.type(signature!.child("trailing_return_type")?.firstChild ?? node.field("type")),
    run:
      body &&
      (() => {
        if (className) noteConstness(walk, "this", signature);
        for (const each of signature!.field("parameters")?.children ?? []) {
          const parameter = readDeclarator(each.field("declarator")).name?.text ?? "";
          noteConstness(walk, parameter, each, each.field("declarator"));
          noteObject(walk, parameter, each.field("type"), each.field("declarator"));
        }
        for (const each of childrenOfType(node.child("field_initializer_list"), "field_initializer"))
          initializer(walk, each);
        walk.visit(body);
      }),
  };
  const isPure = node.field("default_value") !== undefined || node.child("pure_virtual_clause") !== undefined;
  if (body || isPure) {
    const isStatic = isInClass && hasSpecifier(node, "static");
    const header = node.child("field_initializer_list") ?? body;
    const index = defineFunction(walk, { ...code, at, name, nodes: [whole], body: header, isStatic, facts });
    if (!className && (looksLikeMacro(name) || !node.field("type")))
      declareWrittenNames(walk, index, name, signature!.field("parameters")?.children.map(({ text }) => text) ?? []);
    return;
  }
  if (node.child("delete_method_clause") || !walk.isAtMemberLevel) return;
  walkCode(walk, walk.declare({ kind: "function", name, prototype: true, ...facts }), code);
}

/** A template's argument may be a pointer. */
function returnsObject(walk: Walk, node: SyntaxNode, signature: SyntaxNode, own: TypeParameter[]): true | undefined {
  const written = signature.child("trailing_return_type")?.firstChild ?? node.field("type");
  if (!written || walk.path.endsWith(".c") || signature.parent!.type === "pointer_declarator") return undefined;
  const name = (written.field("type") ?? written).text;
  const isVariable = walk.bound(name)?.kind === "typeParameter" || own.some(({ at }) => at?.text === name);
  return (!isVariable && !written.text.endsWith("*") && written.type !== "primitive_type") || undefined;
}

/** `: Base(a), field_(b)` runs a constructor if the name is a class's, or that of a field that holds an object. */
function initializer(walk: Walk, node: SyntaxNode): void {
  const [target, list] = node.children;
  if (!target) return;
  const at = partsOf(target).at(-1)!;
  const args = positional(list?.children);
  if (/^[A-Z].*[a-z]/.test(at.text) || target.type !== "field_identifier")
    return void call(walk, { kind: "construct", callee: nameValue(walk, target), at, args });
  walk.builder.access("write", member(walk.self("self"), at.text), at);
  const field = member(walk.self("self"), heldByValue(at.text));
  const made = at.text.endsWith("_") ? field : union([field, typed({ is: "named", name: nameValue(walk, target) })]);
  call(walk, { kind: "implicit", callee: member(made, CONSTRUCTOR), at, args });
}

/** `TEST_F(Fixture, Name) { … }` is a method of the fixture. */
function test(walk: Walk, node: SyntaxNode, macro: SyntaxNode, signature: SyntaxNode): void {
  const [first, second] = signature.field("parameters")?.children ?? [];
  const body = node.field("body");
  if (!first) return;
  const members = (): void =>
    void defineFunction(walk, {
      at: second ?? first,
      nodes: [node],
      body,
      isTest: true,
      parameters: [],
      run: () => void walk.visit(body),
    });
  if (!second) return members();
  defineExtension(walk, {
    name: first.text,
    type: () => (macro.text === "TEST" ? { is: "external", name: first.text } : walk.type(first.firstChild)),
    members,
  });
}
