/**
 * A component is a function that is named after its file. Its code is its markup and the top level of its script, which
 * runs for each instance. What that script declares are symbols of the file, as in any module.
 */
import { posix } from "node:path";
import { ref, UNKNOWN } from "../../model/expressions";
import type { Expr, FileFacts } from "../../model/facts";
import type { SyntaxNode, SyntaxTree } from "../support/syntax-tree";
import { extractScript } from "../typescript";
import { tagName } from "../typescript/modules/auto-imports";
import { walkStatements } from "../typescript/statements";
import { DEFAULT_EXPORT } from "../typescript/traits";
import type { Walk } from "../typescript/walk";
import { ANY, type ComponentCode, MARKUP_FUNCTION, pascalCase } from "./component-code";

/** What a framework adds, once the scripts are walked and before the markup is. It may return a last step. */
export type Finisher = (component: Component) => ((facts: FileFacts) => void) | void;

export interface Component {
  walk: Walk;
  root: SyntaxNode;
  /** The declarations of the function, and of its one parameter. */
  index: number;
  props: number;
  /** The type that its name stands for: what a ref to it holds. */
  instance: number;
  /** Gives the markup a name, unless the script or an earlier call has. */
  offer(name: string, value: Expr): void;
}

export function extractComponent(tree: SyntaxTree, path: string, finish: Finisher): FileFacts {
  const code = tree.translation as ComponentCode;
  const { root } = tree;
  const name = componentName(path);
  const markup = root.children.findLast((node) => node.field("name")?.text === MARKUP_FUNCTION);
  let [index, lastStep]: [number, ReturnType<Finisher>] = [0, undefined];
  const facts = extractScript(tree, path, !code.isTyped, (walk) => {
    const { builder, names } = walk;
    index = builder.declare({ kind: "function", name, local: true });
    const props = builder.declare({ kind: "parameter", name: "props", optional: true }, index);
    builder.at(index).parameters = [props];
    const instance = builder.declare({ kind: "interface", name: "" });
    const nodes = [markup ?? root];
    walk.show(index, { kind: "function", at: root, nodes, signature: `<${name}>`, runsTopLevel: true });
    walkStatements(walk, root, (statement, walkIt) => {
      const isOfInstance = statement.start >= code.instance.start && statement.start < code.instance.end;
      if (statement.row === markup?.row) return;
      builder.inside(isOfInstance && statement.type !== "import_statement" ? index : 0, walkIt);
    });
    builder.inside(index, () =>
      names.within("function", () => {
        const offer = (offered: string, value: Expr): void => {
          if (!walk.scopeOf(offered)) names.bind(offered, value);
        };
        names.bind(ANY, UNKNOWN);
        lastStep = finish({ walk, root, index, props, instance, offer });
        for (const tag of code.tags) {
          const lowered = tag[0]!.toLowerCase() + tag.slice(1);
          if (tag !== lowered && names.module.bindings.has(lowered)) offer(tag, walk.useValue(lowered));
          offer(tag, { op: "global", name: tagName(tag.replace(/^Lazy(?=[A-Z])/, "")) });
        }
        const body = markup?.field("body");
        if (body) names.within("block", () => walkStatements(walk, body));
      }),
    );
    walk.exports.set(DEFAULT_EXPORT, [ref(index), ref(instance)]);
    for (const tag of namesByPlace(path).map(tagName)) walk.exports.set(tag, [ref(index)]);
  });
  Object.assign(facts.declarations[index]!.symbol!, { line: 1, column: 0, startLine: 1, endLine: tree.lastLine });
  if (code.isTyped) facts.isTyped = true;
  for (const record of facts.records ?? []) {
    const site = "site" in record.slot ? facts.sites[record.slot.site] : undefined;
    if (site && code.file[tree.offsetAt(site.line, site.column) - 1] === "<") record.kind = "keyword";
  }
  (lastStep as ReturnType<Finisher>)?.(facts);
  return facts;
}

/** `index.vue` goes by its folder, and `Chart.client.vue` by its first part. */
function componentName(path: string): string {
  const stem = posix.basename(path).replace(/(?:\.(?:client|server|global))*\.\w+$/, "");
  const folder = posix.basename(posix.dirname(path));
  const name = pascalCase(stem.toLowerCase() === "index" && folder !== "." ? folder : stem);
  return /^[\p{L}\d]+$/u.test(name) ? name : "Component";
}

/** Its own name, and Nuxt's: the folders below `components` come first, as far as the name does not repeat them. */
function namesByPlace(path: string): string[] {
  const steps = path.split("/");
  const below = steps.lastIndexOf("components");
  const name = componentName(path);
  if (!path.endsWith(".vue")) return [];
  if (below < 0) return [name];
  const wordsOf = (text: string): string[] =>
    pascalCase(text).split(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u);
  const folders = steps
    .slice(below + 1, /^index\./i.test(steps.at(-1)!) ? -2 : -1)
    .filter((step) => !/^(?:global|\(.*\))$/.test(step));
  const prefix = folders.flatMap(wordsOf);
  const own = `${wordsOf(name).join("/")}/`.toLowerCase();
  const repeated = prefix.findIndex((_, at) => own.startsWith(`${prefix.slice(at).join("/")}/`.toLowerCase()));
  return [...new Set([name, prefix.slice(0, repeated < 0 ? undefined : repeated).join("") + name])];
}
