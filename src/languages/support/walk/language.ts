import type { Language, Traits } from "../../language";
import type { SyntaxNode } from "../syntax-tree";
import { ARRAY, CONSTRUCTOR } from "./functions";
import { type Syntax, Walk } from "./walk";

/** What these languages have in common. Each overrides what it does otherwise. */
export const COMMON_TRAITS: Traits = {
  constructorNames: [CONSTRUCTOR],
  explicitReceiver: false,
  decoratorsRebind: false,
  methods: { call: "()", index: "[]", iterate: "iterator", next: "next", missingMember: "<missing>" },
  classes: { iterable: "Iterable", awaitable: "Future", tuple: ARRAY },
};

/** Summaries are written as TypeScript declarations, which say generic signatures most briefly. */
export function libraryIn(folder: string): { file: string; extension: string } {
  return { file: `${folder}/library.stub`, extension: ".ts" };
}

/** @param file walks the root, and gives the module the facts that it has besides */
export function extractWith(syntax: Syntax, file: (walk: Walk, root: SyntaxNode) => void): Language["extract"] {
  return (tree, path) => {
    const walk = new Walk(tree, path, syntax);
    file(walk, tree.root);
    return walk.finish();
  };
}
