import { stronglyConnected } from "./components";
import type { Cycle, CycleEdge } from "./find-cycles";

/** Past this many edge visits, the remaining cuts keep their order. What each frees is still exact. */
const MAX_EDGE_VISITS = 3_000_000;

export interface RankedCut {
  edge: CycleEdge;
  /** The members that are in no loop once this cut and those before it are made. */
  frees: string[];
  /** How many are still in one. */
  left: number;
}

/** The first `most` of the cuts, each the one that frees the most after those before it. */
export function rankCuts({ members, edges }: Cycle, cuts: readonly CycleEdge[], most: number): RankedCut[] {
  const numbers = new Map(members.map((id, index) => [id, index]));
  const made = new Set<CycleEdge>();
  const loopsWithout = (cut: CycleEdge): number[][] => {
    const successors = members.map((): number[] => []);
    for (const edge of edges)
      if (edge !== cut && !made.has(edge)) successors[numbers.get(edge.from)!]!.push(numbers.get(edge.to)!);
    return stronglyConnected(successors).filter(({ length }) => length > 1);
  };
  const ranked: RankedCut[] = [];
  let caught = [...members.keys()];
  let visits = 0;
  while (ranked.length < Math.min(most, cuts.length)) {
    const open = cuts.filter((cut) => !made.has(cut));
    visits += open.length * edges.length;
    const [best] = open
      .slice(0, visits > MAX_EDGE_VISITS ? 1 : undefined)
      .map((edge) => {
        const loops = loopsWithout(edge);
        return { edge, stillCaught: new Set(loops.flat()), largest: Math.max(0, ...loops.map(({ length }) => length)) };
      })
      .sort((a, b) => a.stillCaught.size - b.stillCaught.size || a.largest - b.largest);
    const { edge, stillCaught } = best!;
    const frees = caught.flatMap((member) => (stillCaught.has(member) ? [] : members[member]!));
    ranked.push({ edge, frees, left: stillCaught.size });
    caught = caught.filter((member) => stillCaught.has(member));
    made.add(edge);
  }
  return ranked;
}
