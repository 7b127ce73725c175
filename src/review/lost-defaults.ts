/** A file that is loaded as a whole, by a lazy route or by its place, and that no longer has a default export. */
import { titleOf } from "../graph/entry-points";
import type { Expr, FileFacts } from "../model/facts";
import type { ImportEdge } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import type { EntryPoint } from "../model/wiring";
import type { Change } from "./change";
import { breakage, type FindingEvidence, type GraphFinding } from "./finding";
import type { Side, SourceView } from "./source-view";

/** A formatter may put what is done with an import this many lines below it. */
const LINES_AROUND = 3;

export async function lostDefaults(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  for (const { path } of change.files.filter(({ status }) => status === "modified")) {
    const [old, home] = [await change.before.view(path), await change.after.view(path)];
    if (!old || !home || !hasDefault(old) || hasDefault(home)) continue;
    const evidence: FindingEvidence[] = [{ file: path, line: 1, note: `${path} had a default export`, before: true }];
    const unreadable = await change.whyUnreadable(path);
    for (const edge of home.graph.importersOf(path).filter(({ deferred, name }) => deferred && name === undefined)) {
      const view = await change.after.viewOf(edge.file);
      if (!takesDefault(view, edge) && !hasLostTargets(change, edge, path)) continue;
      const isRewritten = Array.from({ length: LINES_AROUND + 1 }, (_, below) => edge.line + below).some((line) =>
        change.isChangedLine(edge.file, line),
      );
      const doubt = isRewritten && !takesDefault(view, edge) ? "the import may take another export now" : undefined;
      const message = `\`${path}\` has no default export any more, but is still loaded for it here.`;
      const place = { file: edge.file, line: edge.line, message, evidence };
      findings.push(breakage("removed_symbol", place, unreadable ?? doubt ?? view.doubtAt(edge.line)));
    }
    const pages = (side: Side): EntryPoint[] =>
      side.graph.entryPoints().filter(({ kind, file }) => kind === "page" && file === path);
    const [page] = pages(change.after).length === 0 ? pages(change.before) : [];
    if (page?.handler !== undefined && page.handler === defaultSymbolOf(old)) {
      const message = `\`${path}\` has no default export any more, so nothing renders \`${titleOf(page)}\`.`;
      findings.push(breakage("removed_symbol", { file: path, line: 1, message, evidence }, unreadable));
    }
  }
  return findings;
}

function defaultOf({ facts, language }: SourceView): Expr | undefined {
  return facts.exports?.find(([name]) => name === language.family.traits.defaultExport)?.[1];
}

function hasDefault(view: SourceView): boolean {
  return defaultOf(view) !== undefined || view.facts.moduleValue !== undefined;
}

function defaultSymbolOf(view: SourceView): string | undefined {
  const value = defaultOf(view);
  return value?.op === "ref" ? view.symbolAround(value.to) : undefined;
}

/** Whether a function gives the module, as it is, to something that is known to take its default export. */
function takesDefault({ facts, rules }: SourceView, { specifier }: ImportEdge): boolean {
  return facts.declarations.some(({ kind, name, values = [], passedTo }) => {
    const taker = passedTo === undefined ? name : facts.sites[passedTo]!.name;
    return (
      kind === "function" &&
      rules?.takesDefault?.(taker ?? "") &&
      values.some((each) => isPromiseOf(each, specifier, facts))
    );
  });
}

function isPromiseOf(value: Expr, specifier: string, facts: FileFacts): boolean {
  if (value.op === "awaited") return isPromiseOf(value.of, specifier, facts);
  if (value.op === "collection") return value.items.some((item) => isPromiseOf(item.value, specifier, facts));
  return value.op === "module" && value.specifier === specifier;
}

/** Whether the importer reached the default export before, and reaches nothing in its place. */
function hasLostTargets(change: Change, { file }: ImportEdge, path: string): boolean {
  const reached = ({ graph }: Side, user: string): Set<string> =>
    new Set(
      [...graph.edgesIntoFile(path, "calls"), ...graph.edgesIntoFile(path, "references")]
        .filter(({ from, evidence }) => evidence !== "guess" && fileOfSymbol(from) === user)
        .map(({ to }) => to),
    );
  const [had, has] = [reached(change.before, change.pathBefore(file)), reached(change.after, file)];
  return has.size < had.size && [...has].every((id) => had.has(id));
}
