import { appendTo } from "../../model/collections";
import { member, ref, UNKNOWN } from "../../model/expressions";
import type { Expr, ImportFacts } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { walkDecorators } from "./calls";
import { setModuleValue } from "./commonjs";
import { declarationIn } from "./statements";
import { propertyName, stringValue, unwrap } from "./syntax";
import { DEFAULT_EXPORT } from "./traits";
import { dottedName } from "./values";
import { defineVariable } from "./variables";
import type { Naming, Walk } from "./walk";

type Imported = Pick<ImportFacts, "specifier" | "name" | "typeOnly">;

export function walkImport(walk: Walk, node: SyntaxNode): void {
  const clause = node.child("import_clause") ?? node.child("import_require_clause");
  const specifier = stringValue(node.field("source") ?? clause?.field("source"));
  if (specifier === undefined) return;
  const typeOnly = isTypeOnly(node);
  const parts = (clause?.children ?? []).flatMap((part) => (part.type === "named_imports" ? part.children : [part]));
  if (parts.length === 0) walk.builder.addImport(node, { specifier, typeOnly });
  const bind = (local: SyntaxNode, imported: Imported): void => {
    walk.importedNames.set(placeOf(local), local.text);
    bindImport(walk, local, imported);
  };
  for (const part of parts) {
    const name = part.field("name");
    if (name) {
      const imported = { specifier, name: propertyName(name), typeOnly: typeOnly ?? isTypeOnly(part) };
      bind(part.field("alias") ?? name, imported);
    } else if (part.type === "namespace_import") bind(part.firstChild ?? part, { specifier, typeOnly });
    else if (part.type === "identifier") {
      bind(part, {
        specifier,
        name: clause?.type === "import_clause" ? DEFAULT_EXPORT : undefined,
        typeOnly,
      });
    }
  }
}

/** The compiler drops an import whose name is never used as a value, so it loads nothing. */
export function markElidedImports(walk: Walk, imports: ImportFacts[]): void {
  for (const imported of imports) {
    const local = walk.importedNames.get(placeOf(imported));
    if (local !== undefined && !walk.namesUsedAsValues.has(local)) imported.typeOnly = true;
  }
}

function placeOf({ line, column }: { line: number; column: number }): string {
  return `${line}:${column}`;
}

export function bindImport(walk: Walk, local: SyntaxNode, imported: Imported, scope = walk.names.current): void {
  const name = local.text;
  const value = importValue(walk, local, { ...imported, alias: name === imported.name ? undefined : name });
  walk.bind(name, ref(walk.declare({ kind: "import", name, values: [value] }, walk.containerOf(scope))), scope);
}

/** Records an import and gives what it takes. */
export function importValue(
  walk: Walk,
  at: SyntaxNode,
  imported: Omit<ImportFacts, "owner" | "line" | "column">,
): Expr {
  const { specifier, name } = imported;
  walk.builder.addImport(at, { deferred: walk.frame && true, ...imported });
  const module: Expr = { op: "module", specifier };
  return name === undefined || name === "*" ? module : member(module, name);
}

/** `import A = B.C`. */
export function walkImportAlias(walk: Walk, node: SyntaxNode): void {
  const [local, target] = node.children;
  if (!local) return;
  const values = [dottedName(walk, target) ?? UNKNOWN];
  walk.bind(local.text, ref(walk.declare({ kind: "import", name: local.text, values }, walk.containerOf())));
}

export function walkExport(walk: Walk, node: SyntaxNode, overloads: SyntaxNode[]): void {
  const declaration = node.field("declaration");
  const value = node.field("value");
  walk.exportDecorators = walkDecorators(walk, node);
  if (declaration) {
    walk.visit(declaration, { overloads });
    const isDefault = node.child("default") !== undefined;
    for (const name of declaredNames(declarationIn(node))) exportLocal(walk, isDefault ? DEFAULT_EXPORT : name, name);
  } else if (value) exportDefault(walk, node, value);
  else if (node.child("=")) {
    if (node.firstChild && walk.containerOf() === 0) setModuleValue(walk, node.firstChild, [node]);
  } else exportList(walk, node);
}

function exportDefault(walk: Walk, statement: SyntaxNode, value: SyntaxNode): void {
  if (unwrap(value).type === "identifier") return addExport(walk, DEFAULT_EXPORT, walk.visit(value));
  // The keyword can be no variable's name, so the value is bound to it like any other.
  const at = statement.child("default") ?? value;
  const naming: Naming = {
    name: DEFAULT_EXPORT,
    at,
    nodes: [statement],
    kind: "function",
    memberOf: walk.containerOf(),
  };
  defineVariable(
    walk,
    naming,
    value,
    walk.names.current,
    () => undefined,
    () => "export default",
  );
  exportLocal(walk, DEFAULT_EXPORT, DEFAULT_EXPORT);
}

function exportList(walk: Walk, node: SyntaxNode): void {
  const specifier = stringValue(node.field("source"));
  const typeOnly = isTypeOnly(node);
  const clause = node.child("export_clause");
  for (const part of clause?.children ?? []) {
    const [at, renamed] = [part.field("name"), part.field("alias")];
    if (!at) continue;
    const [name, alias] = [propertyName(at), renamed && propertyName(renamed)];
    if (specifier === undefined) exportLocal(walk, alias ?? name, name);
    else
      addExport(
        walk,
        alias ?? name,
        importValue(walk, at, { specifier, name, alias, typeOnly: typeOnly ?? isTypeOnly(part) }),
      );
  }
  if (clause || specifier === undefined) return;
  const namespace = node.child("namespace_export")?.allChildren.at(-1);
  const alias = namespace && propertyName(namespace);
  if (alias) addExport(walk, alias, importValue(walk, node, { specifier, alias, typeOnly }));
  else if (walk.container.declaration === 0)
    walk.starExports.push(importValue(walk, node, { specifier, name: "*", typeOnly }));
}

/** One use of a name gives all that it is bound to, a type and a value alike. */
function exportLocal(walk: Walk, exported: string, local: string): void {
  const isOwnMember = walk.container.declaration !== 0 && exported === local;
  if (!isOwnMember && !(exported === local && walk.exports.has(exported)))
    addExport(walk, exported, walk.useValue(local));
}

function addExport(walk: Walk, name: string, value: Expr): void {
  const { declaration } = walk.container;
  if (declaration === 0) appendTo(walk.exports, name, value);
  else walk.builder.declare({ kind: "import", name, values: [value] }, declaration);
}

function declaredNames(declaration: SyntaxNode): string[] {
  const names: string[] = [];
  const isVariables = declaration.type === "lexical_declaration" || declaration.type === "variable_declaration";
  const pending = (isVariables ? declaration.children : [declaration]).map(
    (each) => each.field("name") ?? each.firstChild,
  );
  for (const node of pending) {
    if (!node) continue;
    if (node.type === "nested_identifier" || node.type === "member_expression") pending.push(node.firstChild);
    else if (node.type.includes("identifier")) names.push(node.text);
    else if (node.type === "object_pattern" || node.type === "array_pattern")
      node.children.forEach((part) => pending.push(part));
    else if (node.type.endsWith("_pattern")) pending.push(node.field("value") ?? node.firstChild);
  }
  return names;
}

function isTypeOnly(node: SyntaxNode): true | undefined {
  return node.child("type") ? true : undefined;
}
