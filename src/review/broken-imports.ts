import { isPackageFile } from "../languages/dynamics";
import { languageOf } from "../languages/registry";
import { groupBy } from "../model/collections";
import { type ImportEdge, symbolId } from "../model/graph";
import { type Change, DYNAMIC_DOUBT } from "./change";
import { moduleMayMakeUp } from "./fallbacks";
import { breakage, type GraphFinding } from "./finding";

/** Imports of a module or a name that was there before the change and is not now. */
export async function brokenImports(change: Change): Promise<GraphFinding[]> {
  const { before, after } = change;
  const keyOf = (file: string, { specifier, name }: ImportEdge): string => JSON.stringify([file, specifier, name]);
  const earlier = groupBy(before.graph.allImports(), (edge) => keyOf(edge.file, edge));
  const findings: GraphFinding[] = [];
  for (const edge of after.graph.allImports()) {
    if (change.sharesPackages(edge.file)) continue;
    if (!edge.broken && edge.target !== undefined) {
      if (await isOnlyAskedOfFallback(change, edge)) findings.push(await ofName(change, edge, edge.target));
      continue;
    }
    const [old] = earlier.get(keyOf(change.pathBefore(edge.file), edge)) ?? [];
    // A new import of what never existed may be of generated code, so it is not judged.
    const wasThere = edge.target !== undefined && before.graph.symbol(symbolId(edge.target, edge.name ?? ""));
    const source = old ? (old.broken ? undefined : old.target) : wasThere ? edge.target : undefined;
    if (source === undefined) continue;
    const isModuleGone = !after.graph.file(source);
    if (!edge.broken && !isModuleGone) continue;
    findings.push(await (isModuleGone || edge.target === undefined ? ofModule : ofName)(change, edge, source));
  }
  return findings;
}

/** The graph takes any name to exist in a module with a function for missing names. */
async function isOnlyAskedOfFallback({ gone, after }: Change, { target, name }: ImportEdge): Promise<boolean> {
  if (!gone.some(({ file, qualifiedName }) => file === target && qualifiedName === name)) return false;
  const home = await after.viewOf(target!);
  const { facts, file, language } = home;
  const declares = (member: string): boolean => home.membersOf(file, member).length > 0;
  if (!declares(language.family.traits.methods.missingMember) || declares(name!)) return false;
  return !facts.starExports?.length && !isPackageFile(file) && !moduleMayMakeUp(home, name!);
}

async function ofModule(change: Change, edge: ImportEdge, source: string): Promise<GraphFinding> {
  const { file, line, specifier } = edge;
  const { fate, evidence } = change.fateOf(change.before.graph.symbol(source)!);
  const isStillThere = change.after.graph.file(source) !== undefined;
  const message = isStillThere
    ? `The import of \`${specifier}\` no longer leads to \`${source}\`.`
    : `\`${source}\` ${fate}, but is still imported here.`;
  const stem = source.replace(/\.\w+$/, ".");
  const standIn = change.files.find(
    ({ path, status }) => status !== "deleted" && path.startsWith(stem) && !languageOf(path),
  );
  const isOnlyUnindexed = !isStillThere && !change.files.some(({ path, oldPath }) => (oldPath ?? path) === source);
  const doubt = standIn
    ? `${standIn.path} may stand in for it`
    : isOnlyUnindexed
      ? "the file is only no longer indexed"
      : (await change.after.viewOf(file)).doubtAt(line);
  return breakage(
    "removed_symbol",
    { file, line, message, evidence: isStillThere ? evidence.slice(0, 1) : evidence },
    doubt,
  );
}

async function ofName(change: Change, edge: ImportEdge, source: string): Promise<GraphFinding> {
  const { file, line, name, target } = edge;
  const named = change.gone.filter((symbol) => symbol.qualifiedName === name);
  const symbol = named.find((each) => each.file === source) ?? (named.length === 1 ? named[0] : undefined);
  const { fate, evidence } = symbol
    ? change.fateOf(symbol)
    : {
        fate: `is no longer provided by \`${target}\``,
        evidence: [{ file: source, line: 1, note: `${source} provided ${name}`, before: true as const }],
      };
  const message = `\`${name}\` ${fate}, but is still imported here.`;
  const doubt = (await change.definesDynamically(target!))
    ? DYNAMIC_DOUBT
    : (await change.after.viewOf(file)).doubtAt(line);
  return breakage("removed_symbol", { file, line, message, evidence }, doubt);
}
