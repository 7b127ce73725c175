import { groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import { type Change, DYNAMIC_DOUBT } from "./change";
import { breakage, type GraphFinding } from "./finding";
import type { SourceView } from "./source-view";

interface Use {
  name: string;
  /** The symbol whose code holds it. */
  owner: string;
  line: number;
}

/** Bare names that a definition, an import or a star import gave a file before the change, and nothing does now. */
export async function unboundNames(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  const used = change.gone.flatMap((symbol) =>
    change.before.graph
      .edgesTo(symbol.id)
      .filter(({ evidence }) => evidence === "exact")
      .map(({ from }) => ({ file: change.idAfter(fileOfSymbol(from)), symbol })),
  );
  const goneByUser = groupBy(used, ({ file }) => file);
  for (const file of new Set([...change.files.map(({ path }) => path), ...goneByUser.keys()])) {
    const [old, view] = [await change.before.view(change.pathBefore(file)), await change.after.view(file)];
    if (!old || !view || change.sharesPackages(file)) continue;
    const unboundBefore = new Set(unboundUses(old).map(({ name }) => name));
    for (const use of unboundUses(view)) {
      if (view.rules?.isBuiltIn(use.name) || isProvided(view, use)) continue;
      const symbol = goneByUser.get(file)?.find((each) => each.symbol.name === use.name)?.symbol;
      const finding = unboundBefore.has(use.name)
        ? symbol && (await lostThroughStar(change, view, use, symbol))
        : await lostDeclaration(change, old, view, use);
      if (finding) findings.push(finding);
    }
  }
  return findings;
}

async function lostDeclaration(
  change: Change,
  old: SourceView,
  view: SourceView,
  use: Use,
): Promise<GraphFinding | undefined> {
  const { name } = use;
  const symbol = change.gone.find(
    (each) => each.file === old.file && each.name === name && old.graph.symbol(each.parent ?? "")?.kind !== "class",
  );
  const isImport = old.facts.declarations.some((each) => each.kind === "import" && each.name === name);
  const imported = old.graph
    .importsIn(old.file)
    .find((edge) => isImport && (edge.alias ?? edge.name ?? edge.specifier.split(".")[0]) === name);
  // What a script no longer imports from a package may have become a global of its runtime or test runner.
  if (!symbol && (!imported || (imported.target === undefined && view.rules?.names !== "imports"))) return undefined;
  const { fate, evidence } = symbol
    ? change.fateOf(symbol)
    : {
        fate: "is no longer imported",
        evidence: [{ file: old.file, line: imported!.line, note: `${name} was imported here`, before: true as const }],
      };
  const message = `\`${name}\` ${fate}, but is still used here.`;
  return breakage(
    "removed_symbol",
    { file: view.file, line: use.line, message, evidence },
    await doubtOf(change, view, use),
  );
}

async function lostThroughStar(
  change: Change,
  view: SourceView,
  use: Use,
  symbol: GraphSymbol,
): Promise<GraphFinding | undefined> {
  const home = await change.after.view(symbol.file);
  if (home?.membersOf(symbol.file, use.name).length) return undefined;
  const { fate, evidence } = change.fateOf(symbol);
  const message = `\`${use.name}\` ${fate}, but is still used here.`;
  const doubt = (await change.definesDynamically(symbol.file)) ? DYNAMIC_DOUBT : await doubtOf(change, view, use);
  return breakage("removed_symbol", { file: view.file, line: use.line, message, evidence }, doubt);
}

async function doubtOf(change: Change, view: SourceView, { name, line }: Use): Promise<string | undefined> {
  const { graph, facts, file, rules } = view;
  if (await change.definesDynamically(file)) return DYNAMIC_DOUBT;
  const isUnresolved = graph.unresolvedNamed(name).some(({ from }) => fileOfSymbol(from) === file);
  if (facts.starImports?.length && !isUnresolved) return "a star import may provide it";
  if (rules?.names === "globals") {
    const isScript = facts.imports.length === 0 && !facts.exports?.length && !facts.moduleValue;
    const isAmbient = (each: GraphSymbol): boolean =>
      each.qualifiedName.startsWith("global.") || rules.isAmbient?.(each.file) === true;
    if (isScript || graph.symbolsNamed(name).some(isAmbient)) return "another file may declare it globally";
  }
  return view.doubtAt(line, name);
}

function isProvided({ graph }: SourceView, { name, owner }: Use): boolean {
  return graph.edgesFrom(owner).some(({ to, evidence }) => {
    const target = evidence === "guess" ? undefined : graph.symbol(to);
    return target?.qualifiedName === name || target?.qualifiedName.startsWith(`${name}.`);
  });
}

/** The uses, in code and in types, of names that the file does not declare. */
function unboundUses(view: SourceView): Use[] {
  const { sites, declarations } = view.facts;
  const uses: Use[] = [];
  for (const { callee, kind, owner, definition, line } of sites) {
    if (callee.op === "global" && kind !== "write" && kind !== "implicit")
      uses.push({ name: callee.name, owner: view.symbolAround(definition ?? owner), line });
  }
  declarations.forEach(({ type, supertypes }, index) => {
    for (const name of type || supertypes ? globalsIn([type, supertypes]) : []) {
      const owner = view.symbolAround(index);
      const { startLine, endLine } = view.graph.symbol(owner) ?? { startLine: 1, endLine: 1 };
      const word = view.caveats.words.find(
        (each) => each.name === name && startLine <= each.line && each.line <= endLine,
      );
      if (word) uses.push({ name, owner, line: word.line });
    }
  });
  return uses;
}

function globalsIn(node: unknown): string[] {
  if (typeof node !== "object" || node === null) return [];
  const { op, name } = node as { op?: string; name: string };
  return op === "global" ? [name] : Object.values(node).flatMap(globalsIn);
}
