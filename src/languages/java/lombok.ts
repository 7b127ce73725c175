/** The members that Lombok writes while compiling. They are no symbols, and only their types matter. */
import { member, ref } from "../../model/expressions";
import type { Declaration, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { defineType } from "../support/walk/definitions";
import { childrenOfType, type Walk } from "../support/walk/walk";

/** Call it after the type's own members, since Lombok writes none that is there. */
export function declareLombokMembers(walk: Walk, node: SyntaxNode): void {
  const imports = childrenOfType(node.tree.root, "import_declaration");
  if (!imports.some(({ text }) => text.includes("lombok."))) return;
  const members =
    node.field("body")?.children.flatMap((each) => (each.type === "enum_body_declarations" ? each.children : each)) ??
    [];
  const written = new Set(members.map((each) => each.field("name")?.text));
  const declare = (name: string, returns: TypeExpr, facts?: Partial<Declaration>): void => {
    walk.declare({ kind: "function", name, type: returns, parameters: [], final: true, ...facts });
  };
  const supply: typeof declare = (name, ...rest) => (written.has(name) ? undefined : declare(name, ...rest));

  const onType = annotationsOn(node);
  const isFluent = /\bfluent\s*=\s*true/.test(node.child("modifiers")?.text ?? "");
  const fields = members
    .filter(({ type }) => type === "field_declaration")
    .flatMap((field) => field.fields("declarator").map((each) => ({ field, name: each.field("name")?.text ?? "" })));
  for (const { field, name } of fields) {
    const has = (...names: string[]): boolean =>
      [...onType, ...annotationsOn(field)].some((each) => names.includes(each));
    const suffix = name.charAt(0).toUpperCase() + name.slice(1);
    const type: TypeExpr = { is: "typeOf", of: member(walk.self("self"), name) };
    if (has("Getter", "Data", "Value") && !isFluent) supply(`get${suffix}`, type);
    if (has("Setter", "Data") && has("Accessors") && !isFluent) supply(`set${suffix}`, walk.ownType());
    if (has("With")) supply(`with${suffix}`, walk.ownType());
  }

  const isBuilt = [node, ...members].flatMap(annotationsOn).some((each) => /^(?:Super)?Builder$/.test(each));
  if (!isBuilt) return;
  const built = walk.ownType();
  const components = node.field("parameters")?.children.flatMap((each) => each.field("name")?.text ?? []) ?? [];
  const maker = defineType(walk, {
    kind: "class",
    at: node,
    name: "",
    nodes: [node],
    supertypes: () => [],
    members() {
      for (const name of [...components, ...fields.map((each) => each.name)]) declare(name, walk.ownType());
      declare("build", built);
    },
  });
  supply("builder", { is: "named", name: ref(maker) }, { receiver: "class" });
  supply("toBuilder", { is: "named", name: ref(maker) });
}

function annotationsOn(node: SyntaxNode): string[] {
  return childrenOfType(node.child("modifiers"), "annotation", "marker_annotation").map(
    (each) => each.field("name")?.text.split(".").at(-1) ?? "",
  );
}
