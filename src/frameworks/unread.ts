/** Frameworks that start a project's code and have no rules here. An answer that would rest on those rules says so. */
import { languageOf } from "../languages/registry";
import type { ImportEdge } from "../model/graph";

/** By language family and title, what is imported: a module, or a module and a name in it, with a dot between. */
const UNREAD: Record<string, Record<string, RegExp>> = {
  python: {
    aiohttp: /^aiohttp\.web\b/,
    Ariadne: /^ariadne\b/,
    Bottle: /^bottle\b/,
    Falcon: /^falcon\b/,
    Graphene: /^graphene\b/,
    Litestar: /^litestar\b/,
    Pyramid: /^pyramid\b/,
    Sanic: /^sanic\b/,
    Strawberry: /^strawberry\b/,
    Tornado: /^tornado\.web\b/,
  },
  typescript: {
    AdonisJS: /^@adonisjs\/core\b/,
    "Apollo Server": /^(?:@apollo\/server|apollo-server)\b/,
    Convex: /^convex\/server\b/,
    Elysia: /^elysia\./,
    Ember: /^@ember\//,
    Gatsby: /^gatsby\./,
    hapi: /^@hapi\/hapi\b/,
    "Qwik City": /^@builder\.io\/qwik-city\b/,
    SolidStart: /^(?:@solidjs\/start|solid-start)\b/,
    Strapi: /^@strapi\/strapi\b/,
  },
  go: { Fiber: /^github\.com\/gofiber\/fiber\b/ },
  rust: { "Actix Web": /^actix_web\b/, Rocket: /^rocket\b/ },
  jvm: {
    "Jakarta REST": /^(?:javax|jakarta)\.ws\.rs\.(?:Path|\*)$/,
    Ktor: /^io\.ktor\.server\b/,
    Micronaut: /^io\.micronaut\.http\b/,
  },
  php: { Symfony: /^Symfony\\Bundle\\FrameworkBundle\b/ },
  ruby: { Sinatra: /^sinatra\b/ },
};

/** Each by its title, with the first file that imports it. */
export function unreadFrameworksIn(imports: readonly ImportEdge[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const { file, specifier, name = "", target } of imports) {
    if (target !== undefined) continue;
    for (const [title, imported] of Object.entries(UNREAD[languageOf(file)?.family.id ?? ""] ?? {}))
      if (!found.has(title) && imported.test(`${specifier}.${name}`)) found.set(title, file);
  }
  return found;
}
