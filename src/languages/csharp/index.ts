import type { Language } from "../language";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { CODE } from "./code";
import { DEFINITIONS, visitFile } from "./definitions";
import { MEMBERS } from "./members";
import { PATTERNS } from "./patterns";
import { readType } from "./types";

const syntax: Syntax = {
  handlerFor: handlersByType({ ...DEFINITIONS, ...MEMBERS, ...CODE, ...PATTERNS }),
  readType,
  decisionsIn: countingDecisions(
    `if_statement for_statement foreach_statement while_statement do_statement catch_clause conditional_expression
    switch_section switch_expression_arm`,
    "&& || ??",
  ),
  blocks: setOf("block for_statement foreach_statement using_statement catch_clause switch_expression_arm"),
  rootType: "Object",
};

export const csharp: Language = {
  id: "csharp",
  title: "C#",
  extensions: { ".cs": "csharp" },
  prepareSource: keepFirstBranches,
  extract: extractWith(syntax, visitFile),
  isTestFile: (path) => /(?:^|[/.])tests?\//i.test(path) || /[a-z\d]Tests?\.cs$/.test(path),
  family: {
    id: "csharp",
    packageFiles: ["*.csproj"],
    library: libraryIn("csharp"),
    modules: { isManifest: () => false, locate: (name) => ({ found: "package", name }) },
    traits: {
      ...COMMON_TRAITS,
      rootClass: "Object",
      typesAreValues: true,
      extendsAnyType: true,
      importsByUse: true,
      prefersGenerics: true,
      overloading: {
        "*": ["Object"],
        void: [],
        string: [],
        bool: [],
        char: ["int", "long", "double"],
        byte: ["int", "long", "double"],
        int: ["long", "uint", "ulong", "float", "double", "decimal"],
        long: ["float", "double", "decimal"],
        float: ["double"],
        double: [],
        Array: ["Span"],
      },
      methods: { ...COMMON_TRAITS.methods, call: "Invoke", index: "this[]", iterate: "GetEnumerator" },
      classes: { ...COMMON_TRAITS.classes, iterable: "IEnumerable", awaitable: "Task" },
    },
  },
};

/**
 * The grammar knows `#if` only around whole members and statements. So the directives go, and with them each `#else`
 * branch of a group that splits a construct.
 */
function keepFirstBranches(source: string): string {
  if (!source.includes("#if")) return source;
  const groups: { isSplit: boolean; isDropped: boolean }[] = [];
  let lastCode = "";
  const keeps = (line: string): boolean => {
    const directive = /^\s*#\s*(if|el|endif)/.exec(line)?.[1];
    const group = groups.at(-1);
    if (directive === "if") groups.push({ isSplit: !/(?:^|[;{}])$/.test(lastCode), isDropped: false });
    else if (directive === "endif") groups.pop();
    else if (directive && group) group.isDropped = group.isSplit ||= !/[;}]$/.test(lastCode);
    else if (groups.some(({ isDropped }) => isDropped)) return false;
    else lastCode = line.replace(/\/\/.*/, "").trim() || lastCode;
    return !directive;
  };
  return source
    .split("\n")
    .map((line) => (keeps(line) ? line : " ".repeat(line.length)))
    .join("\n");
}
