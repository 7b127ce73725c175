import type { Declaration } from "../../model/facts";
import { hashText, mix } from "../../model/hash";
import { forEachMention } from "../mentions";
import type { Entity, Unit } from "../program/unit";
import { inTests, keyOf, namedKey, textKey, Topic } from "./keys";

/** The fields of facts that hold indexes, which an edit shifts. They are hashed as what they point to. */
const DECLARATION_FIELDS = new Set(["to", "from", "class", "owner", "definition", "parameters", "overloads"]);
const SITE_FIELDS = new Set(["site", "decorated", "passedTo"]);
const POSITION_FIELDS = new Set(["line", "column", "endLine"]);

/**
 * A hash for each key that the file supplies, free of positions. Comparing those of two versions gives the keys that an
 * edit changed. Take the old version's before its successor is made, since that takes over the entities.
 */
export function fingerprintsOf(unit: Unit): Map<number, number> {
  const { facts, entities } = unit;
  const fingerprints = new Map<number, number>();
  const supply = (key: number, hash: number): void => void fingerprints.set(key, mix(fingerprints.get(key) ?? 1, hash));

  const timesSeen = new Map<number, number>();
  const siteIdentities = facts.sites.map((site) => {
    const key = unit.siteKey(site);
    timesSeen.set(key, (timesSeen.get(key) ?? 0) + 1);
    return mix(key, timesSeen.get(key)!);
  });

  function hashOf(fact: unknown, field = ""): number {
    if (typeof fact === "number" && DECLARATION_FIELDS.has(field)) return entities[fact]!.key;
    if (typeof fact === "number" && SITE_FIELDS.has(field)) return siteIdentities[fact]!;
    if (typeof fact !== "object" || fact === null) return hashText(String(fact), (typeof fact).length);
    let hash = 0;
    if (Array.isArray(fact)) return fact.reduce<number>((sum, item) => mix(sum, hashOf(item, field)), fact.length);
    for (const [name, part] of Object.entries(fact)) {
      if (part !== undefined && !POSITION_FIELDS.has(name)) hash = (hash + hashText(name, hashOf(part, name))) | 0;
    }
    return hash;
  }

  const ownShapes = entities.map(({ key, declaration: { values, symbol, member, parent, ...shape } }) =>
    mix(key, hashOf([shape, (symbol ?? member)?.qualifiedName, symbol?.kind, valuesInShape(shape, values)])),
  );
  const shapeOf = ({ index, declaration }: Entity): number =>
    [
      ...(declaration.parameters ?? []),
      ...(declaration.overloads ?? []).flatMap((each) => [each, ...(entities[each]!.declaration.parameters ?? [])]),
    ].reduce((hash, part) => mix(hash, ownShapes[part]!), ownShapes[index]!);

  const supplyMembers = (owner: Entity, members: Map<string, Entity[]> | undefined): void => {
    for (const [name, group] of members ?? []) {
      for (const member of group) {
        supply(namedKey(Topic.Member, owner.key, name), shapeOf(member));
        supply(keyOf(Topic.AllMembers, owner.key), hashText(name, shapeOf(member)));
      }
    }
  };
  for (const entity of entities) {
    supply(entity.key, shapeOf(entity));
    supply(keyOf(Topic.Body, entity.key), mix(shapeOf(entity), hashOf(entity.declaration.values)));
    supplyMembers(entity, entity.members);
  }
  if (facts.exports) {
    supplyMembers(unit.module, unit.exported);
    // Exporting a name that was there already changes what others see of it.
    for (const name of unit.exported.keys()) supply(namedKey(Topic.Member, unit.module.key, name), 0);
  }
  for (const [name, group] of unit.exported) {
    for (const member of group) supply(textKey(Topic.Exported, name), shapeOf(member));
  }
  const { starImports, starExports, publicNames, errorLine } = facts;
  supply(
    unit.module.key,
    hashOf([starImports, starExports, publicNames, unit.moduleValue?.key, errorLine === undefined]),
  );

  const siteHashes = facts.sites.map((site) => hashOf(site));
  facts.sites.forEach((site, index) => {
    if (site.kind !== "read" && site.kind !== "write") supply(unit.siteKey(site), siteHashes[index]!);
  });
  forEachMention(facts, (topic, name, index) => {
    // Only whether there is any such import is ever asked.
    if (topic === Topic.Imported) return;
    const hash =
      topic === Topic.Called || topic === Topic.CalledBare || topic === Topic.Keyword
        ? siteHashes[index]!
        : topic === Topic.Stored
          ? hashOf(facts.stores[index])
          : shapeOf(entities[index]!);
    supply(unit.isTest ? inTests(textKey(topic, name)) : textKey(topic, name), mix(hash, unit.module.key));
    if (topic === Topic.Called || topic === Topic.CalledBare) supply(namedKey(topic, unit.module.key, name), hash);
  });
  return fingerprints;
}

/** Others read where an import leads, and whether anything but a named function has any value. */
function valuesInShape({ kind, name }: Pick<Declaration, "kind" | "name">, values: Declaration["values"]): unknown {
  return kind === "import" ? values : (kind !== "function" || name === "") && values !== undefined;
}

export function changedKeys(before: Map<number, number>, after: Map<number, number>): number[] {
  return [
    ...[...before.keys()].filter((key) => before.get(key) !== after.get(key)),
    ...[...after.keys()].filter((key) => !before.has(key)),
  ];
}
