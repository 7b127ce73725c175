import fc from "fast-check";

/** A parser, and what to feed it. It may refuse an input, but only in the way that its callers expect. */
export interface Target {
  inputs: fc.Arbitrary<string>;
  read(input: string): void;
}

export type Targets = () => Record<string, Target> | Promise<Record<string, Target>>;

/** The pieces in any order. One text in five repeats a few of them up to that length, which shows work that grows too fast. */
export function textsOf(pieces: readonly string[], longest: number): fc.Arbitrary<string> {
  const some = (minLength: number, maxLength: number) =>
    fc.array(fc.constantFrom(...pieces), { minLength, maxLength, size: "max" }).map((chosen) => chosen.join(""));
  const repeated = fc
    .tuple(some(0, 3), some(1, 3), some(0, 2))
    .map(([start, middle, end]) => start + middle.repeat((longest - start.length - end.length) / middle.length) + end);
  return fc.oneof({ arbitrary: some(0, 40), weight: 4 }, { arbitrary: repeated, weight: 1 });
}

export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
