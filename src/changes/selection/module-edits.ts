/** What a change to a module's own statements, or the loss of one of its names, can alter. */
import { dynamicsOf } from "../../languages/dynamics";
import { moduleName } from "../../languages/module-names";
import type { Statement } from "../../model/statements";
import type { GraphReader } from "../../store/graph-reader";
import type { Effects } from "./effects";
import { type Named, nameIn, type NameUsers } from "./name-users";
import { familyOf } from "./other-files";
import type { Scene } from "./scene";

/** For each name that imports bind, the statements that do so, and a key for where it comes from. */
type Bindings = Map<string, { origin: string; statements: Statement[] }>;

/** For a change to nothing but imports and exports. */
export function addImportEdits(
  file: string,
  earlier: readonly Statement[],
  reason: string,
  { scene, users, effects }: { scene: Scene; users: NameUsers; effects: Effects },
): void {
  const { graph, outlines } = scene;
  const [then, now] = [bindingsOf(earlier), bindingsOf(outlines.statementsOf(graph.symbol(file)!))];
  for (const name of new Set([...then.keys(), ...now.keys()])) {
    if (then.get(name)?.origin === now.get(name)?.origin) continue;
    const isUsed = name !== "*" && users.markUsers(nameIn(file, name), "value", reason);
    if (!now.has(name)) addBrokenImports(scene, effects, nameIn(file, name), reason);
    const { statements } = (now.get(name) ?? then.get(name))!;
    // An import that nothing uses is there for its effect. One that leads back here may not find its names yet.
    const isForEffect = !isUsed && !statements.every(({ marks }) => marks.includes("inert"));
    const mayFail = (now.get(name)?.statements ?? []).some(({ binds, marks }) => {
      const modules = binds.flatMap((each) => (each.name === name ? (each.from ?? []) : []));
      return graph
        .importsIn(file)
        .filter((edge) => modules.includes(edge.specifier))
        .some(
          ({ broken, typeOnly, target }) =>
            broken || (!typeOnly && (target ? leadsTo(graph, target, file) : !marks.includes("available"))),
        );
    });
    if (name === "*" || isForEffect || mayFail || statements.some(({ marks }) => marks.includes("directive")))
      effects.add("loads", file, reason);
  }
}

/** What still imports a deleted name or module fails to load. */
export function addBrokenImports({ graph, outlines }: Scene, effects: Effects, symbol: Named, reason: string): void {
  const isModule = symbol.kind === "module";
  if (!isModule && symbol.parent !== undefined && symbol.parent !== symbol.file) return;
  const name = isModule ? moduleName(symbol.file) : symbol.name;
  const importers = graph.importersOf(symbol.file).map(({ file }) => file);
  for (const file of new Set([...importers, ...outlines.filesHolding(name, familyOf(symbol.file))])) {
    for (const edge of graph.importsIn(file)) {
      const namesIt =
        edge.name === name || (isModule && `.${edge.specifier}.`.replaceAll("/", ".").includes(`.${name}.`));
      if (!namesIt || !(edge.broken || (isModule && edge.target === undefined))) continue;
      if (edge.deferred) effects.add("code", edge.from, reason);
      else effects.add("loads", file, reason);
    }
  }
}

export function addDocEdit(file: string, docs: readonly Statement[], reason: string, users: NameUsers): void {
  const { doc } = dynamicsOf(file)!.names;
  if (doc) users.markUsers(nameIn(file, doc), "value", reason);
  if (docs.some(({ marks }) => marks.includes("examples"))) users.markDefinition(nameIn(file, ""), reason);
}

function leadsTo(graph: GraphReader, start: string, goal: string): boolean {
  const files = new Set([start]);
  for (const file of files) {
    for (const { target, deferred, typeOnly } of graph.importsIn(file))
      if (target && !deferred && !typeOnly) files.add(target);
  }
  return files.has(goal);
}

function bindingsOf(statements: readonly Statement[]): Bindings {
  const bindings: Bindings = new Map();
  for (const statement of statements.filter(({ role }) => role === "import")) {
    for (const { name, from, original } of statement.binds) {
      const known = bindings.get(name) ?? { origin: "", statements: [] };
      bindings.set(name, {
        origin: `${known.origin}${from} ${original};`,
        statements: [...known.statements, statement],
      });
    }
  }
  return bindings;
}
