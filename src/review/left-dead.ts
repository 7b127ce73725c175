import type { Comparison } from "../changes/comparison";
import { isDirect } from "../model/channels";
import type { Change } from "./change";
import type { GraphFinding } from "./finding";

/** What was alive before the change, and that nothing reaches after it. */
export async function leftDead({ before, after, symbols, files }: Comparison, change: Change): Promise<GraphFinding[]> {
  // Judging a whole project twice is dear, and pointless unless something lost a user and has no direct one left.
  const used = [
    ...symbols.flatMap((each) => (each.before ? before.graph.edgesFrom(each.before.id).map(({ to }) => to) : [])),
    ...files.flatMap(({ path, oldPath }) =>
      before.graph.importsIn(oldPath ?? path).flatMap(({ target }) => target ?? []),
    ),
  ];
  const usersOf = ({ graph }: Comparison["after"], id: string): number =>
    graph.importersOf(id).length +
    graph.edgesTo(id).filter((edge) => isDirect(edge) || edge.channel !== "nested").length;
  const hasLostAll = (id: string): boolean => {
    const now = change.idAfter(id);
    const symbol = after.graph.symbol(now);
    if (!symbol || usersOf(after, now) >= usersOf(before, id)) return false;
    return !after.graph
      .edgesTo(now)
      .some(
        ({ from, evidence }) =>
          evidence === "exact" &&
          after.graph.symbol(from)!.file !== symbol.file &&
          !after.graph.file(after.graph.symbol(from)!.file)!.isTest,
      );
  };
  if (![...new Set(used)].some(hasLostAll)) return [];

  const { findDeadCode, outermost } = await import("../dead-code/dead-code");
  const idsOf = async (side: Comparison["after"], onlyTested: boolean): Promise<string[]> =>
    (await findDeadCode(side, onlyTested)).items.map(({ id }) => change.idAfter(id));
  const earlier = new Set([...(await idsOf(before, false)), ...(await idsOf(before, true))]);
  const added = new Set(symbols.flatMap((each) => (each.before ? [] : each.after!.id)));
  const items = [...(await findDeadCode(after)).items, ...(await findDeadCode(after, true)).items];
  const fresh = items.filter(({ id }) => after.graph.symbol(id) && !earlier.has(id) && !added.has(id));
  return outermost(after, fresh).map(({ id, file, line, why }) => ({
    kind: "dead_code",
    severity: "note",
    file,
    line,
    message: `The change leaves \`${id.split("::").at(-1)}\` dead: ${why}.`,
    evidence: before.graph
      .edgesTo(id)
      .slice(0, 1)
      .map(({ from, line: at }) => ({
        file: before.graph.symbol(from)!.file,
        line: at,
        note: `${from} used it here`,
        before: true,
      })),
  }));
}
