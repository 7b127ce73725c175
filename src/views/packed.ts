/** A large answer on its way from the engine to a page. The extension host passes bytes on without reading them. */
export type Packed<Value> = Uint8Array & { readonly holds?: Value };

export function pack<Value>(value: Value): Packed<Value> {
  return new TextEncoder().encode(JSON.stringify(value));
}

export function unpack<Value>(packed: Packed<Value>): Value {
  return JSON.parse(new TextDecoder().decode(packed)) as Value;
}
