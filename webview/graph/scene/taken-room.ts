import { appendTo } from "../../../src/model/collections";
import { type Box, overlap } from "./geometry";

const STRIP_HEIGHT = 40;

function stripsOf({ y, height }: Box): number[] {
  const first = Math.floor(y / STRIP_HEIGHT);
  return Array.from({ length: Math.floor((y + height) / STRIP_HEIGHT) - first + 1 }, (_, offset) => first + offset);
}

/** The places of a scene that are taken. They are kept by horizontal strips, so that a test looks at few of them. */
export class TakenRoom {
  private readonly strips = new Map<number, Box[]>();

  constructor(boxes: Box[]) {
    for (const box of boxes) this.take(box);
  }

  take(box: Box): void {
    for (const strip of stripsOf(box)) appendTo(this.strips, strip, box);
  }

  isFree(box: Box): boolean {
    return !stripsOf(box).some((strip) => this.strips.get(strip)?.some((other) => overlap(other, box)));
  }
}
