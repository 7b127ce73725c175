/** Turns texts into vectors of length 1, so that a dot product is a cosine. */
export interface Embedder {
  /** Tells apart two models that go by the same name, such as a folder whose files were replaced. */
  readonly fingerprint: string;
  /** How many texts are worth sending at once. */
  readonly batchSize: number;
  embed(texts: string[], role: TextRole, signal?: AbortSignal): Promise<Float32Array[]>;
}

/** Some models want a different prefix for each. */
export type TextRole = "query" | "document";

export function normalise(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index]! * b[index]!;
  return sum;
}
