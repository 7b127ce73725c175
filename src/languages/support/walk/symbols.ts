import { getOrCreate } from "../../../model/collections";
import type { FactBuilder, SymbolDetails } from "../fact-builder";
import type { SyntaxNode } from "../syntax-tree";

const DECORATIONS = new Set(["annotation", "marker_annotation", "attribute_list", "attribute_item"]);

interface Namesake {
  details: SymbolDetails;
  roles: readonly string[];
}

/** Shows a file's symbols. Only those that share a dotted name get a suffix, and it does not depend on their order. */
export class Symbols {
  private readonly namesakes = new Map<string, Namesake[]>();

  constructor(private readonly builder: FactBuilder) {}

  /** @param roles what may tell it from its namesakes, shortest first */
  show(index: number, path: string, details: SymbolDetails, roles: readonly string[] = []): void {
    this.builder.show(index, details);
    if (!details.role) getOrCreate(this.namesakes, path, () => []).push({ details, roles });
  }

  finish(): void {
    for (const all of this.namesakes.values()) {
      if (all.length === 1) continue;
      const others = all.filter(({ details }) => details.kind !== "variable");
      for (const { details } of all) if (others.length > 0 && details.kind === "variable") details.role = "field";
      if (others.length < 2) continue;
      const counts = new Map<string | undefined, number>();
      for (const { roles } of others) counts.set(roles[0], (counts.get(roles[0]) ?? 0) + 1);
      for (const { details, roles } of others) details.role = counts.get(roles[0]) === 1 ? roles[0] : roles.at(-1);
    }
  }
}

/** The roles of an overload: `(List,int)`, and `(List<String>,int)` where that is not enough. */
export function parameterRoles(types: readonly string[], typeParameters = ""): string[] {
  const full = `(${types.join(",")})`.replace(/\b\w+\.(?=\w)/g, "").replace(/\s+/g, "");
  let depth = 0;
  const erased = full.replace(/[=-]>|[^]/g, (text) => {
    if (text === "<") depth++;
    const kept = depth === 0 ? text : "";
    if (text === ">" && depth > 0) depth--;
    return kept;
  });
  return [erased, typeParameters + full];
}

/** The source of a definition from after its annotations to `end`. */
export function headerOf(node: SyntaxNode, end: number): string {
  const parts = node.allChildren.flatMap((child) => (child.type === "modifiers" ? child.allChildren : [child]));
  const first = parts.find(({ type }) => !DECORATIONS.has(type) && !type.includes("comment")) ?? node;
  return node.tree.source.slice(Math.min(first.start, end), end).replace(/\s*(?:=>|[=;:])?\s*$/, "");
}

/** The `/**` comment or the marked lines directly before the node, without their marks. Attributes may lie between. */
export function docBefore(node: SyntaxNode, mark = /^[ \t]*\/\/\/ ?/gm): string | undefined {
  const lines: string[] = [];
  // A grammar may leave the comment of a block's first statement outside the block.
  while (!node.previous && node.parent && node.parent.row > 0) node = node.parent;
  for (let before = node.previous; before && before.endLine >= node.line - 1; node = before, before = before.previous) {
    if (DECORATIONS.has(before.type)) continue;
    const { text, previous } = before;
    const trailsCode =
      previous?.endLine === before.line && previous.text.trim() !== "" && !previous.text.endsWith("\n");
    if (!/comment|haddock/.test(before.type) || trailsCode) break;
    if (text.search(mark) === 0) lines.unshift(text.replace(mark, "").trimEnd());
    else if (lines.length > 0) break;
    else if (text.startsWith("/**"))
      return text
        .slice(3, -2)
        .replace(/\n[ \t]*\* ?/g, "\n")
        .trim();
  }
  return lines
    .join("\n")
    .replace(/<\/?summary>\n?/g, "")
    .trim();
}
