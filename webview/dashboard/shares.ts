import { sum } from "d3";

/** Whole percentages that add up to 100: what rounding down leaves goes to the largest remainders. Only all is 100%. */
export function shares(counts: number[]): string[] {
  const whole = sum(counts);
  if (whole === 0) return counts.map(() => "–");
  const parts = counts.map((count) => ({
    count,
    points: Math.floor((100 * count) / whole),
    rest: (100 * count) % whole,
  }));
  const takers = parts.filter(({ points, rest }) => points < 99 && rest > 0).sort((a, b) => b.rest - a.rest);
  for (const part of takers.slice(0, 100 - sum(parts, ({ points }) => points))) part.points++;
  return parts.map(({ count, points }) => (points === 0 && count > 0 ? "<1%" : `${points}%`));
}
