import type { SyntaxNode } from "../support/syntax-tree";
import type { Walk } from "./walk";

/** Modules whose names are written bare below. Projects often pass the same names on through a `compat` module. */
const STANDARD_PREFIX =
  /^(?:builtins|typing_extensions|collections\.abc|functools|abc|contextlib|dataclasses|importlib|enum|[\w.]*(?:compat|typing))\./;
const MODELLED_BUILT_INS = new Set(
  `super type isinstance issubclass getattr setattr hasattr len str repr format iter next bool hash int float abs reversed
  print bytes bytearray complex object tuple dict list set frozenset sorted map property classmethod staticmethod`.split(
    /\s+/,
  ),
);

/** The text of `a` or `a.b.c`, and nothing for any other expression. */
export function dottedName(node: SyntaxNode | undefined): string | undefined {
  let suffix = "";
  for (; node?.type === "attribute"; node = node.field("object")) suffix = `.${node.field("attribute")?.text}${suffix}`;
  return node?.type === "identifier" ? node.text + suffix : undefined;
}

/** The `c` of `a.b.c`. Any other node is its own name. */
export function lastName(node: SyntaxNode): SyntaxNode {
  return node.type === "attribute" ? (node.field("attribute") ?? node) : node;
}

/**
 * What a dotted name stands for, whatever alias it was imported under: `cast`, `isinstance`, `pytest.fixture`. Nothing
 * for a name that this file defines.
 */
export function knownName(walk: Walk, dotted: string | undefined): string | undefined {
  if (dotted === undefined) return undefined;
  const dot = dotted.indexOf(".");
  const root = dot < 0 ? dotted : dotted.slice(0, dot);
  const scope = walk.scopeOf(root);
  // A capitalised name that nothing binds may come from `from typing import *`.
  if (!scope && root === "object") return dotted;
  if (!scope) return dot < 0 && (MODELLED_BUILT_INS.has(root) || /^[A-Z]/.test(root)) ? root : undefined;
  const definition = scope.bindings.get(root)!.fixed[0];
  const imported = definition?.op === "ref" ? walk.importedPaths.get(definition.to) : undefined;
  return imported && (imported + dotted.slice(root.length)).replace(STANDARD_PREFIX, "");
}

export function knownNameOf(walk: Walk, node: SyntaxNode | undefined): string | undefined {
  return knownName(walk, dottedName(node));
}
