/** Injection by class or token, as Angular has it and NestJS took it over. */
import type { Value, Wire } from "../framework";

interface Provision {
  token: Value;
  provider: Value;
}

/** What runs when the injector makes it. */
export function constructorOf(provider: Value): Value {
  return provider.kind === "class" ? (provider.member("constructor").definitions[0] ?? provider) : provider;
}

function keyOf(token: Value): string | undefined {
  return token.text ?? token.identities[0];
}

/** Notes each `{ provide, useClass }` and the like of a list. */
export function providersIn(list: Value, wire: Wire): Provision[] {
  return list.items.flatMap((item) => {
    const token = item.own("provide").exists || item.keys.includes("provide") ? item.get("provide") : undefined;
    const provider = ["useClass", "useExisting", "useFactory", "useValue"]
      .map((key) => item.get(key))
      .find(({ exists }) => exists);
    const key = token && keyOf(token);
    if (key === undefined || !provider) return [];
    wire.provide("injection", key, constructorOf(provider));
    return { token: token!, provider };
  });
}

export function inject(token: Value, wire: Wire, from?: Value): void {
  if (token.kind === "class") wire.link("injection", constructorOf(token), { from });
  const key = keyOf(token);
  if (key !== undefined && (token.text !== undefined || token.kind || token.madeBy().length > 0))
    wire.consume("injection", key, "calls", from);
}

/** @param marker the pattern for the decorator that names a parameter's token */
export function injectInto(type: Value, marker: string, wire: Wire): void {
  const [from] = type.member("constructor").definitions;
  for (const parameter of from?.parent.id === type.id ? from!.parameters : []) {
    const named = parameter.annotations(marker)[0]?.arg(0);
    const token = named?.madeBy("*{,/*}.forwardRef")[0]?.arg(0).held ?? named ?? parameter.type.each[0];
    if (token) inject(token, wire, from);
  }
}
