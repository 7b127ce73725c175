/** Types, as they are declared and as doc comments give them. */
import { ANY_TYPE, EXTERNAL_TYPE, NULL_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import { ARRAY } from "../support/walk/functions";
import { docBefore } from "../support/walk/symbols";
import type { Walk } from "../support/walk/walk";
import { nameValue } from "./namespaces";

const CLASS_NAME = /^[A-Z]\w*[a-z]$/;
const MAX_DOC_TYPE_LENGTH = 200;
const SAYS_LITTLE = /^\??(?:array|iterable|mixed|object|callable)$/;

export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  if (node.children.length > 1 && node.type !== "qualified_name")
    return { is: "union", of: walk.types(node.children)! };
  if (node.type.endsWith("_type") && node.firstChild) return walk.type(node.firstChild) ?? ANY_TYPE;
  const type = typeSpelled(walk, node.text);
  if (type.is === "named") walk.builder.access("read", type.name, node);
  return type;
}

/** The declared type, or else the one that `pattern` finds in the doc comment where that says more. */
export function documentedType(
  walk: Walk,
  declared: SyntaxNode | undefined,
  doc: string | undefined,
  tag: string,
  name = "",
): TypeExpr | undefined {
  const written = walk.type(declared);
  const saysMuch = declared && !SAYS_LITTLE.test(declared.text);
  if (saysMuch && tag !== "param") return written;
  const lines = [...(doc ?? "").matchAll(/@(\w+)[ \t]+((?:[^\s<]|<[^>\n]*>)+)[ \t]*(\S*)/g)];
  const text = lines.find((line) => line[1] === tag && (!name || line[3] === name))?.[2];
  if (!text || text.length >= MAX_DOC_TYPE_LENGTH) return written;
  if (!saysMuch) return docType(walk, text);
  // `@param User $user` says which class stands behind a framework's interface.
  const isNarrower = CLASS_NAME.test(text) && written?.is === "named" && !declared.text.endsWith(text);
  return isNarrower ? { is: "union", of: [written, docType(walk, text)] } : written;
}

/** The type that a comment anywhere in the function, or the function's own, gives a global variable. */
export function globalType(walk: Walk, declaration: SyntaxNode, name: string): TypeExpr | undefined {
  let around = declaration.parent;
  while (around?.parent && !around.field("parameters")) around = around.parent;
  const text = `${docBefore(around!)}\n${around!.text.slice(0, declaration.start - around!.start + MAX_DOC_TYPE_LENGTH)}`;
  return documentedType(walk, undefined, text.replaceAll("@global", "@var").replaceAll("*/", " "), "var", name);
}

function docType(walk: Walk, text: string): TypeExpr {
  const alternatives = text.replace(/^\?/, "").match(/(?:[^|<]|<.*>)+/g) ?? [];
  if (alternatives.length !== 1) return { is: "union", of: alternatives.map((each) => docType(walk, each)) };
  const [, name = "", inner] = /^([^<]*)(?:<(?:[^,]*,\s*)?(.*)>)?/.exec(alternatives[0])!;
  if (name.endsWith("[]")) return libraryType(ARRAY, docType(walk, name.slice(0, -2)));
  return inner && /^(?:array|list|iterable|non-empty-\w+)$/.test(name)
    ? libraryType(ARRAY, docType(walk, inner))
    : typeSpelled(walk, name);
}

function typeSpelled(walk: Walk, name: string): TypeExpr {
  if (name === "null") return NULL_TYPE;
  if (/^(?:static|self|\$this)$/.test(name))
    return walk.receiver ? { is: "self", class: walk.receiver.index } : ANY_TYPE;
  if (SAYS_LITTLE.test(name) || /[^\\\w\x80-\uffff]|^\\?Closure$/.test(name)) return ANY_TYPE;
  return /^[a-z]+$/.test(name) ? EXTERNAL_TYPE : { is: "named", name: nameValue(walk, name) };
}
