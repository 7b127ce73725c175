import { createHash } from "node:crypto";

/** Gives whole numbers from 0 and below a limit: the same ones for the same seed. */
export function seeded(seed: number): (below: number) => number {
  let drawn = 0;
  return (below) => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32LE() % below;
}
