import { groupBy } from "../../../src/model/collections";
import type { ViewNode } from "../../view-model";
import { mean, spread, sum } from "./geometry";
import { TITLE_HEIGHT } from "./layout";

const ROW_GAP = 3;
export const FRAME_PADDING = 4;
const STACK_GAP = 7;
/** A new stack gives way to one that was there before, and both give way to the one that was clicked. */
const WEIGHTS = { new: 1, old: 1e3, pinned: 1e9 };

/** The nodes of one group, one above the other. */
export interface Stack {
  id: string;
  rank: number;
  nodes: ViewNode[];
  /** Of each node, with the gap below it. */
  rows: number[];
  height: number;
  top: number;
  /** Where it was first put. It returns there once whatever pushed it aside is collapsed. */
  home: number;
}

export function stacksOf(nodes: ViewNode[], heightOf: (node: ViewNode) => number): Map<string, Stack> {
  return new Map(
    [...groupBy(nodes, ({ group }) => group.id)].map(([id, members]) => {
      const { rank, group } = members[0]!;
      const rows = members.map((node) => heightOf(node) + ROW_GAP);
      const height = sum(rows) + (group.label ? TITLE_HEIGHT + 1 : -ROW_GAP);
      return [id, { id, rank, nodes: members, rows, height, top: 0, home: 0 }];
    }),
  );
}

/** Sets the top of each stack: level with the nodes that brought it in, or where it was before. */
export function placeStacks(stacks: Map<string, Stack>, previous?: Map<string, Stack>, pinned?: string): void {
  const all = [...stacks.values()];
  const nodes = all.flatMap((stack) => stack.nodes);
  const stackOf = new Map(all.flatMap((stack) => stack.nodes.map(({ id }) => [id, stack])));
  const middleOf = (id: string): number => {
    const { top, height, rows, nodes: members } = stackOf.get(id)!;
    const row = members.findIndex((node) => node.id === id);
    return top + height - sum(rows.slice(row)) + rows[row]! / 2;
  };
  const isFolded = ({ anchor, rank }: ViewNode): boolean => stackOf.get(anchor ?? "")?.rank === rank;
  const unfolded = groupBy(all, (stack) => (isFolded(stack.nodes[0]!) ? stack.nodes[0]!.anchor : undefined));
  /** What an open fold held follows it directly. */
  const withUnfolded = (stack: Stack): Stack[] => [
    stack,
    ...(unfolded.get(stack.nodes[0]!.id) ?? []).flatMap(withUnfolded),
  ];
  const level = (stack: Stack): number => {
    const [first] = stack.nodes as [ViewNode];
    if (isFolded(first)) return level(stackOf.get(first.anchor!)!);
    return mean(stack.nodes.flatMap(({ anchor }) => (anchor === undefined ? [] : middleOf(anchor)))) ?? 0;
  };
  const place = (column: Stack[], middle: (stack: Stack) => number): void => {
    const items = column.map((stack) => {
      const [old, size] = [previous?.get(stack.id), stack.height];
      if (!old) return { size, wanted: middle(stack) - size / 2, weight: WEIGHTS.new };
      const isPinned = stackOf.get(pinned ?? "") === stack;
      return { size, wanted: isPinned ? old.top : old.home, weight: isPinned ? WEIGHTS.pinned : WEIGHTS.old };
    });
    spread(items, STACK_GAP).forEach((top, index) => {
      const stack = column[index]!;
      Object.assign(stack, { top, home: previous?.get(stack.id)?.home ?? top });
    });
  };

  const outwards = [...groupBy(unfolded.get(undefined) ?? [], ({ rank }) => rank)]
    .sort(([a], [b]) => Math.abs(a) - Math.abs(b))
    .map(([, column]) => {
      const order = (stack: Stack): number => {
        const old = previous?.get(stack.id);
        return old ? old.top + old.height / 2 : level(stack);
      };
      const keys = new Map(column.map((stack) => [stack, order(stack)]));
      const sorted = column.toSorted((a, b) => keys.get(a)! - keys.get(b)!).flatMap(withUnfolded);
      place(sorted, level);
      return sorted;
    });
  if (previous) return;
  // Each stack then moves to the middle of what it brought in, which straightens the edges.
  const brought = groupBy(
    nodes.filter((node) => !isFolded(node)),
    ({ anchor }) => stackOf.get(anchor ?? ""),
  );
  for (const column of outwards.toReversed()) {
    place(
      column,
      (stack) => mean((brought.get(stack) ?? []).map(({ id }) => middleOf(id))) ?? stack.top + stack.height / 2,
    );
  }
  for (const column of outwards.slice(1)) place(column, level);
}
