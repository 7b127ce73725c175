import { max, sum } from "d3";
import type { MeasuredFile, Measures } from "../../src/views/dashboard/dashboard-model";
import { groupBy } from "../../src/model/collections";
import { symbolId } from "../../src/model/graph";
import type { SourcePlace } from "../view-model";

/** A folder, a file or a function. A folder has the coverage of all its files, and the complexity and churn of the worst. */
export interface CodeNode extends Measures {
  /** A path, or a function's id. The root's is empty. */
  id: string;
  name: string;
  kind: "folder" | "file" | "function";
  /** A folder has none. */
  place?: SourcePlace;
  /** The largest first. */
  children: CodeNode[];
}

export function codeTree(name: string, files: MeasuredFile[]): CodeNode {
  return folderNode("", name, files);
}

/** The nodes from the root down to the one with this path, or as far as they still exist. */
export function trailTo(root: CodeNode, path: string): CodeNode[] {
  const next = root.children.find(({ id, kind }) => kind !== "function" && `${path}/`.startsWith(`${id}/`));
  return next ? [root, ...trailTo(next, path)] : [root];
}

function largestFirst(nodes: CodeNode[]): CodeNode[] {
  return nodes.sort((a, b) => b.lines - a.lines);
}

function folderNode(id: string, name: string, files: MeasuredFile[]): CodeNode {
  const prefix = id && `${id}/`;
  const groups = groupBy(files, ({ path }) => path.slice(prefix.length).split("/", 1)[0]!);
  const children = [...groups].map(([step, group]) =>
    group[0]!.path === prefix + step ? fileNode(step, group[0]!) : folderNode(prefix + step, step, group),
  );
  // A folder that holds only another would waste a heading and a click.
  const only = children.length === 1 && children[0]!.kind === "folder" ? children[0] : undefined;
  if (only) return id ? { ...only, name: `${name}/${only.name}` } : { ...only, id, name };
  const executable = sum(children, ({ coverage }) => coverage?.executable);
  return {
    ...{ id, name, kind: "folder", children: largestFirst(children) },
    lines: sum(children, ({ lines }) => lines),
    complexity: max(children, ({ complexity }) => complexity),
    commits: max(children, ({ commits }) => commits),
    coverage: executable > 0 ? { executable, covered: sum(children, ({ coverage }) => coverage?.covered) } : undefined,
  };
}

function fileNode(name: string, { path, functions, lines, complexity, coverage, commits }: MeasuredFile): CodeNode {
  const children = functions.map(({ line, column, ...measures }): CodeNode => ({
    ...measures,
    id: symbolId(path, measures.name),
    kind: "function",
    place: { file: path, line, column },
    children: [],
  }));
  const place = { file: path, line: 1 };
  return {
    id: path,
    name,
    kind: "file",
    place,
    children: largestFirst(children),
    lines,
    complexity,
    coverage,
    commits,
  };
}
