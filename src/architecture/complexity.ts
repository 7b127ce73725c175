import { compareText } from "../model/collections";
import type { GraphSymbol } from "../model/graph";

export type ComplexityBand = "simple" | "moderate" | "complex" | "high risk";

export type MeasuredSymbol = GraphSymbol & { complexity: number };

export function complexityBand(complexity: number): ComplexityBand {
  return complexity <= 5 ? "simple" : complexity <= 10 ? "moderate" : complexity <= 20 ? "complex" : "high risk";
}

/** The functions and methods among the symbols, the most complex first. */
export function byComplexity(symbols: readonly GraphSymbol[]): MeasuredSymbol[] {
  return symbols
    .filter((symbol): symbol is MeasuredSymbol => symbol.complexity !== undefined)
    .filter(({ kind }) => kind === "function" || kind === "method")
    .sort((a, b) => b.complexity - a.complexity || compareText(a.id, b.id));
}
