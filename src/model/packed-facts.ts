/**
 * A file's facts as the resolver gets them. Sites are most of them, and another file asks for one in a hundred, so each
 * is unpacked when it is first read. What only describes a symbol to people is left out: the store has that.
 */
import type { Declaration, FileFacts, ImportFacts, Site, Store, WrittenRecord } from "./facts";
import { PackedParts, packParts } from "./flat";

const enum Part {
  Outline,
  Records,
  FirstSite,
}

/** It takes the facts over. */
export function packFacts({ sites, records, spellings, ...outline }: FileFacts): Uint8Array {
  for (const { symbol, member } of outline.declarations) {
    if (member) member.signature = member.doc = undefined;
    if (!symbol) continue;
    symbol.signature = symbol.doc = symbol.complexity = undefined;
    symbol.hash = "";
  }
  return packParts([outline, records ?? [], ...sites]);
}

export function unpackFacts(bytes: Uint8Array): FileFacts {
  return new LazyFacts(new PackedParts(bytes));
}

/** Unlike `facts.sites[index]`, it unpacks no other site, and gives the same object for as long as the facts live. */
export function siteAt(facts: FileFacts, index: number): Site {
  return facts instanceof LazyFacts ? facts.site(index) : facts.sites[index]!;
}

/** Lets go of `facts.sites`. The next such list shares with this one only the sites that `siteAt` gave. */
export function dropSites(facts: FileFacts): void {
  if (facts instanceof LazyFacts) facts.all = undefined;
}

class LazyFacts implements FileFacts {
  declare declarations: Declaration[];
  declare stores: Store[];
  declare imports: ImportFacts[];
  all: Site[] | undefined;
  private kept: Site[] | undefined;

  constructor(private readonly parts: PackedParts) {
    Object.assign(this, parts.at<object>(Part.Outline));
  }

  get sites(): Site[] {
    if (this.all) return this.all;
    const all = new Array<Site>(this.parts.length - Part.FirstSite);
    for (let index = 0; index < all.length; index++)
      all[index] = this.kept?.[index] ?? this.parts.at(Part.FirstSite + index);
    return (this.all = all);
  }

  get records(): WrittenRecord[] {
    return this.parts.at(Part.Records);
  }

  site(index: number): Site {
    this.kept ??= new Array<Site>(this.parts.length - Part.FirstSite);
    return (this.kept[index] ??= this.all?.[index] ?? this.parts.at(Part.FirstSite + index));
  }
}
