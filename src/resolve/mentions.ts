import type { Declaration, Expr, FileFacts, Site } from "../model/facts";
import { textKey, Topic } from "./incremental/keys";
import { spelledName } from "./spelled-name";

export type MentionTopic =
  | Topic.Called
  /** A member that is called without arguments. */
  | Topic.CalledBare
  | Topic.Stored
  | Topic.Declared
  | Topic.MethodDeclared
  /** A package that the file joins, or one around that. */
  | Topic.Package
  /** A `packagedName`. */
  | Topic.Packaged
  | Topic.Part
  /** The name of a type that an extension is for. */
  | Topic.Extended
  /** A member of an extension. */
  | Topic.Added
  /** An imported module, or one above that. */
  | Topic.Imported
  /** A `classNamed`, an `extending`, or the `keywordGiven` of a variable that holds a template's name. */
  | Topic.Class
  /** A `keywordGiven`. */
  | Topic.Keyword;

/** What calls of a parameter, a variable or a computed value are listed under as well. */
export const NO_NAME = "";

/** The `packagedName` of what a package's files open together. */
export const SHARED_OPENS = "*";

const NAMES_TEMPLATE = /\.(?:html?|txt|xml|md|eml|jinja2?|j2)$/;
const RENDERS = /^(?:view|markdown|include|addAttribute|addObject)$/;
const NO_TEXTS: string[] = [];

const SCOPE_KINDS = new Set(["module", "namespace", "class", "interface", "object", "extension"]);

export function isMember(facts: FileFacts, { name, local, parent }: Declaration): boolean {
  return name !== "" && !local && parent >= 0 && SCOPE_KINDS.has(facts.declarations[parent]!.kind);
}

/** A member of a package. With no name, it stands for joining the package. */
export function packagedName(packageName: string, member: string): string {
  return `${packageName}\0${member}`;
}

export function classNamed(name: string): string {
  return name.toLowerCase();
}

export function extending(supertype: string): string {
  return `(${supertype})`;
}

/** What a call of a module itself is listed under, given its specifier or its path. */
export function moduleCalled(path: string): string {
  const steps = path.replace(/\.\w+$/, "").split("/");
  return `/${steps.findLast((step) => step !== "index" && step !== "") ?? ""}`;
}

export function keywordGiven(keyword: string, text: string): string {
  return `${keyword}=${text}`;
}

/** Calls `visit` with each name that the file calls, assigns or declares, and that fact's index in its list. */
export function forEachMention(
  facts: FileFacts,
  visit: (topic: MentionTopic, name: string, index: number) => void,
): void {
  facts.sites.forEach((site, index) => {
    if (site.kind === "call" && !site.args?.length && site.name && mayBeMember(site.callee))
      visit(Topic.CalledBare, site.name, index);
    for (const { value } of site.args ?? [])
      for (const text of textsOf(value))
        if (NAMES_TEMPLATE.test(text) || RENDERS.test(site.name ?? ""))
          visit(Topic.Keyword, keywordGiven(NO_NAME, text), index);
    if (!site.args?.length || site.kind === "implicit" || site.kind === "annotation") return;
    for (const { name, value } of site.args)
      if (name && value.op === "external" && value.text && /^\w+$/.test(value.text))
        visit(Topic.Keyword, keywordGiven(name, value.text), index);
    for (const name of calledNames(facts, site)) visit(Topic.Called, name, index);
    if (callsAValue(facts, site.callee)) visit(Topic.Called, NO_NAME, index);
  });
  facts.stores.forEach(({ name }, index) => visit(Topic.Stored, name, index));
  facts.declarations.forEach((declaration, index) => {
    const { kind, name, partOf, package: joined } = declaration;
    if (joined !== undefined) {
      visit(Topic.Packaged, packagedName(joined, ""), index);
      if (declaration.sharedOpens) visit(Topic.Packaged, packagedName(joined, SHARED_OPENS), index);
      for (let end = joined.length; end > 0; end = joined.lastIndexOf(".", end - 1))
        visit(Topic.Package, joined.slice(0, end), index);
    }
    if (kind === "class" && declaration.symbol) {
      visit(Topic.Class, classNamed(name), index);
      for (const base of declaration.supertypes ?? [])
        visit(Topic.Class, extending(spelledName(base, { facts }) ?? NO_NAME), index);
    }
    if (kind === "variable" && declaration.symbol)
      for (const text of declaration.values?.flatMap(textsOf) ?? [])
        if (NAMES_TEMPLATE.test(text)) visit(Topic.Class, keywordGiven(NO_NAME, text), index);
    if (partOf !== undefined) visit(Topic.Part, partOf, index);
    if (kind === "extension") visit(Topic.Extended, spelledName(declaration.type, { facts }) ?? NO_NAME, index);
    if (!isMember(facts, declaration) || kind === "import") return;
    const parent = facts.declarations[declaration.parent]!;
    // A namespace that is a package is found as that, without loading every file that joins it.
    const isShared = parent.package !== undefined && !declaration.fileOnly && (kind !== "namespace" || !joined);
    if (isShared) visit(Topic.Packaged, packagedName(parent.package!, name), index);
    if (parent.kind === "extension") visit(Topic.Added, name, index);
    visit(Topic.Declared, name, index);
    if (declaration.symbol?.kind === "method") visit(Topic.MethodDeclared, declaration.name, index);
  });
  for (const specifier of new Set(facts.imports.map((each) => each.specifier))) {
    if (specifier.startsWith(".")) continue;
    for (const { index } of specifier.matchAll(/[./\\]|::|$/g)) visit(Topic.Imported, specifier.slice(0, index), 0);
  }
  facts.exports?.forEach(([name]) => visit(Topic.Declared, name, 0));
}

/**
 * Pairs of a fact's index and the key of a name that it mentions, by key. They tell whether the file is worth loading,
 * and which of its facts.
 */
export function mentionsOf(facts: FileFacts): Int32Array {
  const found: [number, number][] = [];
  forEachMention(facts, (topic, name, index) => void found.push([index, textKey(topic, name)]));
  const pairs = new Int32Array(2 * found.length);
  found.sort((a, b) => a[1] - b[1]).forEach((pair, at) => pairs.set(pair, 2 * at));
  return pairs;
}

/** Calls `visit` once for each key, with the number of its mentions. */
export function countMentions(pairs: Int32Array, visit: (key: number, count: number) => void): void {
  for (let start = 1, end = 1; start < pairs.length; start = end) {
    while (end < pairs.length && pairs[end] === pairs[start]) end += 2;
    visit(pairs[start]!, (end - start) / 2);
  }
}

export function indexesMentioning(pairs: Int32Array, key: number): number[] {
  let [low, high] = [0, pairs.length / 2];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (pairs[2 * middle + 1]! < key) low = middle + 1;
    else high = middle;
  }
  const indexes: number[] = [];
  for (let at = 2 * low; at < pairs.length && pairs[at + 1] === key; at += 2) indexes.push(pairs[at]!);
  return indexes;
}

/** The callee as it is spelled and as it was imported. `factory()(x)` counts as a call of `factory`. */
function calledNames(facts: FileFacts, site: Site): string[] {
  const { callee } = site;
  if (callee.op === "result") {
    const inner = facts.sites[callee.site]!;
    return inner.callee.op === "result" ? [] : calledNames(facts, inner);
  }
  const names = [callee.op === "member" && !callee.fallback ? callee.name : site.name, importedName(facts, callee)];
  return names.filter((name, index): name is string => name !== undefined && names.indexOf(name) === index);
}

function textsOf(value: Expr): string[] {
  if (value.op === "external") return value.text ? [value.text] : NO_TEXTS;
  if (value.op === "typed") return value.constant ? textsOf(value.constant) : NO_TEXTS;
  return value.op === "union" ? value.of.flatMap(textsOf) : NO_TEXTS;
}

function mayBeMember(callee: Expr): boolean {
  return callee.op === "member" || (callee.op === "global" && callee.from !== undefined);
}

function importedName(facts: FileFacts, callee: Expr): string | undefined {
  const declaration = callee.op === "ref" ? facts.declarations[callee.to] : undefined;
  const source = declaration?.kind === "import" ? declaration.values?.[0] : undefined;
  if (source?.op === "member") return source.name;
  const whole = source ?? callee;
  return whole.op === "module" && whole.specifier.startsWith(".") ? moduleCalled(whole.specifier) : undefined;
}

function callsAValue(facts: FileFacts, callee: Expr): boolean {
  if (callee.op !== "ref") return callee.op !== "member" && callee.op !== "global";
  const { kind } = facts.declarations[callee.to]!;
  return kind === "variable" || kind === "parameter";
}
