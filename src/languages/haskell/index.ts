import type { Language } from "../language";
import { fileEndingIn, fileOr } from "../support/paths";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { DECLARATIONS } from "./declarations";
import { EXPRESSIONS } from "./expressions";
import { MODULES } from "./modules";

const syntax: Syntax = {
  handlerFor: handlersByType({ ...MODULES, ...DECLARATIONS, ...EXPRESSIONS }),
  decisionsIn: ({ type, children }) =>
    type === "alternatives" ? Math.max(0, children.length - 1) : Number(type === "conditional" || type === "guards"),
  blocks: setOf("do let_in alternative list_comprehension match"),
  needsReceiver: true,
  docMark: /^[ \t]*--(?: ?\|)? ?/gm,
};

export const haskell: Language = {
  id: "haskell",
  title: "Haskell",
  extensions: { ".hs": "haskell" },
  extract: extractWith(syntax, (walk, root) => {
    walk.visitAll(root.children.filter(({ type }) => type !== "header"));
    walk.visit(root.child("header"));
  }),
  isTestFile: (path) => /(?:^|\/)(?:tests?|spec)\/|(?:Spec|Tests?)\.hs$/.test(path),
  family: {
    id: "haskell",
    packageFiles: ["*.cabal", "package.yaml"],
    library: libraryIn("haskell"),
    modules: {
      isManifest: () => false,
      locate: (name, importer, project) =>
        fileOr(fileEndingIn(`${name.replaceAll(".", "/")}.hs`, importer, project), "external"),
    },
    traits: { ...COMMON_TRAITS, constructorNames: [] },
  },
};
