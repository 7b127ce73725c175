import type { LanguageFamily } from "../../languages/language";
import { getOrCreate } from "../../model/collections";
import { Topic } from "../incremental/keys";
import type { Program } from "../program/program";
import type { Call, Entity } from "../program/unit";

/** Offers, for a method call on an unknown receiver, the few methods that have its name. */
export class Guesses {
  private readonly libraryNames = new Map<LanguageFamily, Set<string>>();

  constructor(private readonly program: Program) {}

  targetsFor({ unit, site: { callee, owner } }: Call): Entity[] {
    if (callee.op !== "member" || this.namesInLibrary(unit.family).has(callee.name)) return [];
    const caller = unit.entities[owner]!.shown;
    return (this.program.unitsMentioning(Topic.MethodDeclared, callee.name, unit) ?? [])
      .flatMap((each) => each.mentioning(Topic.MethodDeclared, callee.name).map((index) => each.entities[index]!))
      .filter((method) => method !== caller && !method.declaration.accessor);
  }

  /** A name that the standard library has too, such as `get` or `append`, most likely means that. */
  private namesInLibrary(family: LanguageFamily): Set<string> {
    return getOrCreate(this.libraryNames, family, () => {
      const { entities } = this.program.library(family);
      return new Set(entities.slice(1).flatMap(({ members }) => [...(members?.keys() ?? [])]));
    });
  }
}
