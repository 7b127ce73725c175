/** The aliases that a bundler's configuration writes out. It is read as a tree, and never run. */
import { folderOf, join } from "../support/paths";
import type { SyntaxNode } from "../support/syntax-tree";
import { propertyName, stringValue, unwrap } from "./syntax";

const ENDINGS = ["ts", "js", "mts", "mjs", "cjs", "cts"];
const STEMS = ["vite.config", "vitest.config", "webpack.config", "webpack.common", "webpack.base", "rspack.config"];
/** Best first. */
export const BUNDLER_CONFIGS = [...STEMS, "craco.config", "vue.config"].flatMap((stem) =>
  ENDINGS.map((each) => `${stem}.${each}`),
);

const JOINS = /^(?:\w+\.)?(?:resolve|join|fileURLToPath|normalizePath|dirname|cwd)$/;
/** Constants and helpers may refer to each other in a circle. */
const MAX_STEPS = 100;

/** Pairs of a specifier and the path from the project's root that it stands for. A `$` after one allows no subpath. */
export function bundlerAliases(root: SyntaxNode, path: string): [string, string][] | undefined {
  if (!BUNDLER_CONFIGS.includes(path.slice(path.lastIndexOf("/") + 1))) return undefined;
  const nodes = [root];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  const reader = new PathReader(path, nodes);
  const tables = nodes.flatMap((node) => {
    if (node.type === "assignment_expression" && node.field("left")?.text.endsWith(".alias"))
      return [node.field("right")];
    return node.type === "object" ? [entryOf(node, "alias")] : [];
  });
  const aliases = tables
    .flatMap((table) => entriesOf(reader.followed(table)))
    .flatMap(([name, value]): [string, string][] => {
      const target = reader.targetOf(value);
      return name && target !== undefined ? [[name.replace(/\/$/, ""), target]] : [];
    });
  return aliases.length > 0 ? aliases : undefined;
}

function entryOf(object: SyntaxNode, key: string): SyntaxNode | undefined {
  return entriesOf(object).find(([name]) => name === key)?.[1];
}

/** Of an object, or of a list of `{ find, replacement }`. */
function entriesOf(table: SyntaxNode | undefined): [string | undefined, SyntaxNode | undefined][] {
  if (table?.type === "array")
    return table.children
      .filter(({ type }) => type === "object")
      .map((each) => [prefixIn(entryOf(each, "find")), entryOf(each, "replacement")]);
  return (table?.type === "object" ? table.children : []).map((each) =>
    each.type === "pair" ? [propertyName(each.firstChild!), each.field("value")] : [each.text, each],
  );
}

/** A string, or a regular expression that only spells a prefix. */
function prefixIn(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "regex"
    ? /^\/\^((?:[\w@~#-]|\\\W)+)\/$/.exec(node.text)?.[1]!.replaceAll("\\", "")
    : stringValue(node);
}

/** Here a path that starts with a slash is one from the project's root. */
class PathReader {
  private readonly folder: string;
  private readonly constants = new Map<string | undefined, SyntaxNode | undefined>();
  private stepsLeft = 0;

  constructor(
    private readonly path: string,
    nodes: readonly SyntaxNode[],
  ) {
    this.folder = `/${folderOf(path)}`;
    for (const node of nodes) {
      if (node.type === "variable_declarator") this.constants.set(node.field("name")?.text, node.field("value"));
      else if (node.type === "function_declaration") this.constants.set(node.field("name")?.text, node);
    }
  }

  followed(written: SyntaxNode | undefined): SyntaxNode | undefined {
    const node = written && unwrap(written);
    const held = node?.type.endsWith("identifier") ? this.constants.get(node.text) : undefined;
    return held ? unwrap(held) : node;
  }

  /** Undefined for another package, and for what cannot be told. */
  targetOf(node: SyntaxNode | undefined): string | undefined {
    const literal = stringValue(node);
    // Vite takes `/src` from its own root.
    if (literal !== undefined) return /^[./]/.test(literal) ? join(this.folder, literal) : undefined;
    this.stepsLeft = MAX_STEPS;
    const text = this.textOf(node, new Map());
    return text?.startsWith("/") ? join(text) : undefined;
  }

  private textOf(written: SyntaxNode | undefined, given: ReadonlyMap<string, string | undefined>): string | undefined {
    if (!written || this.stepsLeft-- <= 0) return undefined;
    if (given.has(written.text)) return given.get(written.text);
    if (/^(?:__dirname|import\.meta\.dirname)$/.test(written.text)) return this.folder;
    if (/^(?:__filename|import\.meta\.(?:url|filename))$/.test(written.text)) return `/${this.path}`;
    const node = this.followed(written)!;
    const textsOf = (parts: readonly SyntaxNode[]): string[] | undefined => {
      const texts = parts.map((part) => this.textOf(part, given));
      return texts.every((each) => each !== undefined) ? texts : undefined;
    };
    switch (node.type) {
      case "string_fragment":
        return node.text;
      case "string":
      case "template_string":
      case "template_substitution":
      case "binary_expression":
        return textsOf(node.children)?.join("");
      case "member_expression":
        return node.field("property")?.text === "pathname" ? this.textOf(node.field("object"), given) : undefined;
      case "new_expression": {
        const [relative, base] = textsOf(node.field("arguments")?.children ?? []) ?? [];
        return base === undefined ? undefined : `/${join(folderOf(base), relative!)}`;
      }
      case "call_expression": {
        const args = textsOf(node.field("arguments")?.children ?? []);
        return args && this.resultOf(node.field("function")!, args);
      }
      default:
        return undefined;
    }
  }

  private resultOf(callee: SyntaxNode, args: string[]): string | undefined {
    const helper = this.followed(callee)!;
    const body = helper.field("body");
    if (body) {
      const parameters = helper.field("parameters")?.children ?? [helper.field("parameter")];
      const given = parameters.map(
        (each, index) => [(each?.field("pattern") ?? each)?.text ?? "", args[index]] as const,
      );
      return this.textOf(body.child("return_statement")?.firstChild ?? body, new Map(given));
    }
    if (!JOINS.test(callee.text)) return undefined;
    if (callee.text.endsWith("dirname")) return `/${join(args[0] ?? "", "..")}`;
    return `/${join(args[0]?.startsWith("/") ? "" : this.folder, ...args)}`;
  }
}
