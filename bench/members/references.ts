/** The usages of a sample of members, against the references that the TypeScript language service finds. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import ts from "typescript";
import { openEngine } from "../../src/engine/engine";
import { everyUnsurePlace } from "../../src/graph/unsure/unsure";
import { usagesOf } from "../../src/graph/usages";
import type { GraphSymbol } from "../../src/model/graph";
import { hashText } from "../../src/model/hash";
import type { GraphReader } from "../../src/store/graph-reader";
import { totalShare } from "../support/scores";
import { Project } from "./language-service";

const { values: options, positionals: roots } = parseArgs({
  allowPositionals: true,
  options: { members: { type: "string", default: "300" }, misses: { type: "boolean" } },
});

type Place = ReturnType<Project["placeOf"]>;
const keyOf = ({ file, line }: Place): string => `${file}:${line}`;

/** A member that is written in several branches of one type or result is one symbol. */
function symbolAt(graph: GraphReader, name: string, place: Place): GraphSymbol | undefined {
  const isHere = ({ line, column }: Omit<Place, "file">): boolean => line === place.line && column === place.column;
  const namesakes = [...graph.fieldsNamed(name), ...graph.symbolsNamed(name)].filter(({ file }) => file === place.file);
  const repeats = ({ id }: GraphSymbol): boolean =>
    graph.usagesOf(id).some((each) => each.kind === "definition" && isHere(each));
  return namesakes.find(isHere) ?? namesakes.find(repeats);
}

async function score(root: string, store: string): Promise<Record<string, string | number>> {
  const project = new Project(root);
  const engine = await openEngine({ root, store });
  await engine.refresh();
  const rank = (node: ts.Node): number => hashText(JSON.stringify(project.placeOf(node)));
  const sample = project
    .members()
    .sort((a, b) => rank(a.name) - rank(b.name))
    .slice(0, Number(options.members));
  const [recall, precision] = [
    { hits: 0, of: 0 },
    { hits: 0, of: 0 },
  ];
  let [untyped, warned] = [0, 0];
  const nodeAt = ({ file, line, column }: Place): ts.Node | undefined => {
    const source = project.service.getProgram()!.getSourceFile(join(root, file));
    return source && project.nodeAt(source.fileName, source.getPositionOfLineAndCharacter(line - 1, column));
  };
  const list = (what: string, member: ts.Node, node: ts.Node): void => {
    const text = node.parent.getText().split("\n")[0]!.slice(0, 70);
    if (options.misses)
      console.log(`${what} ${keyOf(project.placeOf(member))} at ${keyOf(project.placeOf(node))} ${text}`);
  };
  for (const { name } of sample) {
    const symbol = symbolAt(engine.project.graph, name.text, project.placeOf(name));
    const usages = (symbol ? await usagesOf(engine.project, symbol) : []).filter((each) => nodeAt(each));
    const found = new Set([...usages, ...(symbol ? [symbol] : [])].map(keyOf));
    const unsure = new Set(
      symbol && everyUnsurePlace(engine.project, symbol).map(({ file, line }) => `${file}:${line}`),
    );
    const references = project.referencesTo(name);
    for (const reference of references) {
      const key = keyOf(project.placeOf(reference));
      recall.of++;
      if (found.has(key)) recall.hits++;
      else list("missed", name, reference);
      if (!found.has(key) && unsure.has(key)) warned++;
    }
    const branches = symbol
      ? [symbol, ...usages.filter(({ kind, from }) => kind === "definition" && from === symbol.parent)]
      : [];
    const others = branches.flatMap((each) => nodeAt(each) ?? []).filter((each) => each !== name);
    const truth = [name, ...references, ...others, ...others.flatMap((each) => project.referencesTo(each))];
    const right = new Set(truth.map((each) => keyOf(project.placeOf(each))));
    for (const usage of usages) {
      precision.of++;
      if (right.has(keyOf(usage))) precision.hits++;
      else if (isOnAny(nodeAt(usage)!, project)) untyped++;
      else list(`wrong (${usage.evidence})`, name, nodeAt(usage)!);
    }
  }
  await engine.close();
  return {
    members: sample.length,
    found: totalShare([recall]),
    "missed, but listed as unsure": warned,
    precision: totalShare([precision]),
    "of the rest, on `any`": untyped,
  };
}

/** The compiler knows nothing of the receiver, so it can neither confirm nor deny the usage. */
function isOnAny({ parent }: ts.Node, { service }: Project): boolean {
  const receiver = ts.isPropertyAccessExpression(parent)
    ? parent.expression
    : ts.isBindingElement(parent) && parent.parent;
  return (
    receiver && (service.getProgram()!.getTypeChecker().getTypeAtLocation(receiver).flags & ts.TypeFlags.Any) !== 0
  );
}

async function main(scratch: string): Promise<void> {
  if (roots.length === 0) throw new Error("Name the folders of TypeScript projects, each with its tsconfig.json.");
  const rows: Record<string, object> = {};
  for (const root of roots) rows[basename(root)] = await score(resolve(root), mkdtempSync(join(scratch, "store-")));
  console.table(rows);
}

const scratch = mkdtempSync(join(tmpdir(), "callweave-members-"));
void main(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
