import { ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { indexOf } from "../support/values";
import {
  declareHidden,
  type Definition,
  defineAlias,
  defineExtension,
  defineType,
  defineVariable,
} from "../support/walk/definitions";
import { type Code, defineFunction } from "../support/walk/functions";
import { docBefore } from "../support/walk/symbols";
import { childrenOfType, type Handler, moduleNamed, type Walk } from "../support/walk/walk";
import { bindPackage } from "./package-names";
import { baseName, parametersIn, resultOf, typeParametersOf } from "./types";

export const DEFINITIONS: Record<string, Handler> = {
  package_clause(walk, node) {
    walk.module.doc = docBefore(node, walk.syntax.docMark);
  },
  import_spec(walk, node) {
    const specifier = node.field("path")?.text.slice(1, -1) ?? "";
    const alias = node.field("name")?.text;
    walk.builder.addImport(node, { specifier, alias });
    if (alias === ".") walk.open(moduleNamed(specifier));
    else if (alias) walk.importAs(alias, moduleNamed(specifier));
    else bindPackage(walk, specifier, packageName(specifier), node.tree.source);
  },
  type_spec(walk, node) {
    const [at, type] = [node.field("name"), node.field("type")];
    if (at && type) defineNamed(walk, type, { at, nodes: [wholeOf(node)], body: type.firstChild }, node);
  },
  "struct_type interface_type": (walk, node) =>
    ref(walk.block(() => defineNamed(walk, node, { at: node, name: "", nodes: [node] }, node))),
  type_alias(walk, node) {
    const at = node.field("name");
    if (at) defineAlias(walk, at, typeParametersOf(node), () => walk.type(node.field("type")));
  },
  "function_declaration method_elem": (walk, node) => func(walk, node),
  method_declaration: method,
  "var_declaration const_declaration"(walk, node) {
    const specs = (node.child("var_spec_list") ?? node).children;
    let type: SyntaxNode | undefined;
    for (const spec of specs) {
      // A constant with no value repeats the one before it.
      if (spec.field("value") || spec.field("type")) type = spec.field("type");
      variables(walk, spec, walk.type(type));
    }
  },
};

/** What a function and a function literal have in common. */
export function codeOf(walk: Walk, node: SyntaxNode, before?: () => void): Code {
  const [body, result] = [node.field("body"), node.field("result")];
  const run = (): void => {
    before?.();
    if (result?.type === "parameter_list")
      for (const { at, type } of parametersIn(result)) if (at) walk.declareLocal(at, walk.type(type));
    walk.visit(body);
  };
  return {
    typeParameters: typeParametersOf(node),
    parameters: parametersIn(node.field("parameters")),
    returns: () => resultOf(walk, node),
    run: node.type === "method_elem" ? undefined : run,
  };
}

/** Walks the right side of an assignment to `count` names, and returns a value for each. */
export function valuesFor(walk: Walk, count: number, right: readonly SyntaxNode[]): Expr[] {
  const values = right.map((each) => walk.visit(each));
  const [only] = values;
  if (count === values.length || only?.op !== "result") return values;
  return Array.from({ length: count }, (_, position) => indexOf(only, position));
}

/** By convention, the last step of the path without a version or a `go-`. */
function packageName(specifier: string): string {
  const last = specifier
    .replace(/[/.]v\d+$/, "")
    .split("/")
    .at(-1)!;
  return last.replace(/^go-|[-.]go$/g, "").replaceAll("-", "");
}

/** A declaration with one specification is that one's code. */
function wholeOf(spec: SyntaxNode): SyntaxNode {
  return spec.parent!.child("(") ? spec : spec.parent!;
}

/** What is embedded, and the type that another is defined as, count as supertypes. */
function defineNamed(walk: Walk, type: SyntaxNode, definition: Definition, spec: SyntaxNode): number {
  const isInterface = type.type === "interface_type";
  const fields = childrenOfType(type.child("field_declaration_list"), "field_declaration");
  const embedded = fields.filter((field) => !field.field("name")).map((field) => field.field("type"));
  const bases = isInterface ? childrenOfType(type, "type_elem") : type.type === "struct_type" ? embedded : [type];
  return defineType(walk, {
    ...definition,
    kind: isInterface ? "interface" : "class",
    signature:
      isInterface || type.type === "struct_type"
        ? `type ${definition.at.text} ${type.allChildren[0]?.text}`
        : `type ${spec.text}`,
    facts: isInterface ? { structural: true } : undefined,
    typeParameters: typeParametersOf(spec),
    supertypes: () => bases.map((base) => walk.type(base)),
    members() {
      walk.visitAll(childrenOfType(type, "method_elem"));
      for (const field of fields) {
        const [names, fieldType] = [field.fields("name"), walk.type(field.field("type"))];
        if (names.length === 0 || definition.name === "")
          for (const at of names.length > 0 ? names : [baseName(field.field("type"))])
            declareHidden(walk, at?.text ?? "", fieldType);
        else
          for (const at of names) defineVariable(walk, { at, nodes: [names.length > 1 ? at : field], type: fieldType });
      }
    },
  });
}

function func(walk: Walk, node: SyntaxNode, before?: () => void): void {
  const at = node.field("name");
  if (!at) return;
  defineFunction(walk, {
    ...codeOf(walk, node, before),
    at,
    nodes: [node],
    body: node.field("body"),
    isTest: walk.path.endsWith("_test.go") && /^(?:Test|Benchmark|Example|Fuzz)(?!\p{Ll})/u.test(at.text),
    facts: node.type === "method_declaration" ? { final: true } : undefined,
  });
}

function method(walk: Walk, node: SyntaxNode): void {
  const receiver = node.field("receiver")?.firstChild;
  const written = receiver?.field("type");
  const name = baseName(written);
  if (!name) return;
  const args = name.parent?.field("type_arguments")?.children ?? [];
  defineExtension(walk, {
    name: name.text,
    typeParameters: args.map((arg) => ({ at: arg.firstChild })),
    type: () => walk.type(written),
    members: () => func(walk, node, () => walk.bindLocal(receiver?.field("name")?.text ?? "_", walk.self("self"))),
  });
}

function variables(walk: Walk, spec: SyntaxNode, type: TypeExpr | undefined): void {
  const names = spec.fields("name").filter((each) => each.type === "identifier");
  const right = spec.field("value")?.children ?? [];
  let values: Expr[] | undefined;
  names.forEach((at, position) => {
    const value = (): Expr => (values ??= valuesFor(walk, names.length, right))[position] ?? { op: "external" };
    if (at.text === "_") return void value();
    const signature = `${spec.type.replace("_spec", "")} ${at.text} ${spec.field("type")?.text ?? ""}`.trim();
    defineVariable(walk, {
      at,
      nodes: [names.length > 1 ? at : wholeOf(spec)],
      signature,
      type,
      value: right.length > 0 ? value : undefined,
    });
  });
}
