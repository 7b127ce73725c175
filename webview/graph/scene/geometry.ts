export interface Point {
  x: number;
  y: number;
}

/** Its top left corner and its size. */
export interface Box extends Point {
  width: number;
  height: number;
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function between(a: Point, b: Point, share = 0.5): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function boundsOf(parts: readonly (Point & Partial<Box>)[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of parts) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number | undefined {
  return values.length > 0 ? sum(values) / values.length : undefined;
}

/**
 * Where each item starts, in the given order and without overlaps, as near as possible to where it wants to.
 * Neighbours that collide move as one block, to their weighted mean (the pool adjacent violators method).
 */
export function spread(
  items: { wanted: number; size: number; weight?: number }[],
  gap: number,
  [low, high] = [-Infinity, Infinity],
): number[] {
  const offsets: number[] = [];
  const blocks: { start: number; weight: number; count: number }[] = [];
  let length = 0;
  for (const { wanted, size, weight = 1 } of items) {
    const block = { start: wanted - length, weight, count: 1 };
    while (blocks.length > 0 && blocks.at(-1)!.start > block.start) {
      const before = blocks.pop()!;
      block.start = (before.start * before.weight + block.start * block.weight) / (before.weight + block.weight);
      block.weight += before.weight;
      block.count += before.count;
    }
    blocks.push(block);
    offsets.push(length);
    length += size + gap;
  }
  const starts = blocks.flatMap(({ start, count }) => Array<number>(count).fill(start));
  return starts.map((start, index) => Math.round(clamp(start, low, high - length + gap) + offsets[index]!));
}
