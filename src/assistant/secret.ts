/** A server may echo a key in its error, and a model may repeat what it read. */
export function withoutSecret(text: string, secret: string | undefined): string {
  return secret ? text.replaceAll(secret, "[key]") : text;
}
