/** Folds a number into a 32-bit hash. Quick, and not for anything that must resist an attacker. */
export function mix(hash: number, value: number): number {
  const scrambled = Math.imul(hash ^ value, 0x9e3779b1);
  return (Math.imul(scrambled ^ (scrambled >>> 15), 0x85ebca6b) + 0x27d4eb2f) | 0;
}

export function hashText(text: string, seed = 0x811c9dc5, start = 0, end = text.length): number {
  let hash = seed;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return mix(hash, end - start);
}
