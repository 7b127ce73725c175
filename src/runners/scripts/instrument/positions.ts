import { decode, encode, type SourceMapSegment } from "@jridgewell/sourcemap-codec";
import type { Position } from "../../protocol";
import type { SourceMap } from "./table";

export interface Insertion {
  offset: number;
  text: string;
}

/** Takes offsets in compiled code to positions in the file that it came from. */
export class Positions {
  private readonly lineStarts = [0];
  private readonly segments: SourceMapSegment[][] | undefined;
  /** The offsets that the map has a segment for, in order, and where those are in the file. */
  private readonly offsets: number[] = [];
  private readonly originals: Position[] = [];

  /** @param fileName Tells the file from others that a compiler has put into it. */
  constructor(
    private readonly code: string,
    private readonly map: SourceMap | undefined,
    private readonly fileName: string,
  ) {
    for (let at = code.indexOf("\n"); at >= 0; at = code.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
    this.segments = map && decode(map.mappings);
    const own = Math.max(0, map?.sources?.findIndex((source) => source?.split("?")[0]!.endsWith(fileName)) ?? 0);
    this.segments?.slice(0, this.lineStarts.length).forEach((inLine, line) => {
      for (const segment of inLine) {
        if (segment.length === 1 || segment[1] !== own) continue;
        this.offsets.push(this.lineStarts[line]! + segment[0]);
        this.originals.push([segment[2] + 1, segment[3]]);
      }
    });
  }

  /** Of the first code between the offsets that the user wrote. Undefined for what a compiler added. */
  first(start: number, end: number): Position | undefined {
    if (!this.segments) return this.generated(start);
    const place = firstAtOrAfter(this.offsets, start);
    return this.offsets[place]! < end ? this.originals[place] : undefined;
  }

  /** Of the last such code. */
  last(start: number, end: number): Position | undefined {
    if (!this.segments) return this.generated(end - 1);
    const place = firstAtOrAfter(this.offsets, end) - 1;
    return this.offsets[place]! >= start ? this.originals[place] : undefined;
  }

  /** The map of the code once these are in it. They are in order, and add no line. */
  shiftedMap(insertions: readonly Insertion[]): SourceMap {
    let next = 0;
    const lines = (this.segments ?? this.segmentsOfEachWord()).map((inLine, line) => {
      const start = this.lineStarts[line] ?? Infinity;
      while (next < insertions.length && insertions[next]!.offset < start) next++;
      let shift = 0;
      const end = this.lineStarts[line + 1] ?? Infinity;
      return inLine.map(([column, ...rest]) => {
        const limit = Math.min(start + column, end - 1);
        while (next < insertions.length && insertions[next]!.offset <= limit) shift += insertions[next++]!.text.length;
        return [column + shift, ...rest] as SourceMapSegment;
      });
    });
    const map = this.map ?? { version: 3, names: [], sources: [this.fileName], sourcesContent: [this.code] };
    return { ...map, mappings: encode(lines) };
  }

  private segmentsOfEachWord(): SourceMapSegment[][] {
    return this.code
      .split("\n")
      .map((text, line) => [...text.matchAll(/[\w$]+|\S/g)].map(({ index }) => [index, 0, line, index]));
  }

  private generated(offset: number): Position {
    const line = firstAtOrAfter(this.lineStarts, offset + 1);
    return [line, offset - this.lineStarts[line - 1]!];
  }
}

function firstAtOrAfter(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
