/** Adds the containers that frameworks describe to a family's library summary, as classes that no code can name. */
import { FRAMEWORKS } from "../../frameworks/registry";
import type { Container } from "../../frameworks/summary";
import type { LanguageFamily } from "../../languages/language";
import { ref } from "../../model/expressions";
import type { Declaration, FileFacts, TypeExpr } from "../../model/facts";

/** A container with one method, `GIVE`, which stands for any outside method whose result is known. */
export const GIVER = "<giver>";
export const GIVE = "give";

export function withContainers(library: FileFacts, family: LanguageFamily): FileFacts {
  const summaries = FRAMEWORKS.flatMap((framework) => (framework.family === family.id && framework.summary) || []);
  if (summaries.length === 0) return library;
  const { classes, methods } = family.traits;
  const declarations = [...library.declarations];
  const declare = (declaration: Declaration): number => declarations.push(declaration) - 1;
  const generic = (name: string, item: TypeExpr): TypeExpr => ({
    is: "named",
    name: { op: "global", name },
    args: [item],
  });
  const containers = summaries.flatMap((summary) => Object.entries(summary.containers ?? {}));

  for (const [name, container] of [[GIVER, { item: GIVE }], ...containers] as [string, Container][]) {
    const parent = declare({ kind: "class", name, parent: 0, local: true });
    const variable = ref(declare({ kind: "typeParameter", name: "T", parent, local: true }));
    const item: TypeExpr = { is: "named", name: variable };
    Object.assign(declarations[parent]!, { typeParameters: [variable], supertypes: [generic(classes.iterable, item)] });
    const results: [string | undefined, TypeExpr][] = [
      [container.itself, { is: "self", class: parent }],
      [`${container.item ?? ""} ${methods.index}`, item],
      [container.awaitedItem, generic(classes.awaitable, item)],
      [container.items, generic(classes.iterable, item)],
      [container.itemFirst, { is: "tuple", of: [item, { is: "external" }] }],
    ];
    for (const field of container.itemField?.match(/\S+/g) ?? [])
      declare({ kind: "variable", name: field, parent, type: item });
    for (const [names, type] of results)
      for (const method of names?.match(/\S+/g) ?? [])
        declare({ kind: "function", name: method, parent, parameters: [], type });
  }
  return { ...library, declarations };
}
