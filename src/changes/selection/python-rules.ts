/** What each kind of change to a Python symbol can alter. */
import { STANDARD_MODULES } from "../../languages/python/standard-modules";
import type { GraphSymbol, ImportEdge } from "../../model/graph";
import type { GraphReader } from "../../store/graph-reader";
import { hierarchyOf } from "../../graph/hierarchy";
import { fixtureDeclaredBy, isConftest, isHookName, isSetUpName } from "../../runners/pytest/conventions";
import type { Effects } from "./effects";
import { type Outlines, type Parts, partsOf } from "./outlines";
import { calledNames, evaluatedTokens, isImport, mayRegister, normalText, type Statement } from "./python-statements";
import { isCallable, type Named, PythonUsers } from "./python-users";
import type { Scene } from "./scene";

/** A renamed or moved symbol comes as two: one deleted and one added. */
export interface Edit {
  change: "added" | "deleted" | "modified";
  symbol: Named;
  /** Its earlier statements. Undefined where only its hash is known. */
  earlier?: Statement[];
  /** It came or went with its class or file, so that only code which changed too can mean it. */
  withContainer: boolean;
  /** What happened to it, as a clause. */
  reason: string;
}

const SPECIAL_NAME = /^__\w+__$/;

export class PythonRules {
  private readonly users: PythonUsers;
  private readonly graph: GraphReader;
  private readonly outlines: Outlines;

  constructor(
    scene: Scene,
    private readonly effects: Effects,
  ) {
    ({ graph: this.graph, outlines: this.outlines } = scene);
    this.users = new PythonUsers(scene, effects);
  }

  apply(edit: Edit): void {
    const { symbol, change, reason } = edit;
    if (change === "added") this.users.noteNew(symbol);
    const today = change === "deleted" ? undefined : this.graph.symbol(symbol.id);
    const now = partsOf(today && this.outlines.statementsOf(today));
    const then = partsOf(edit.earlier);
    const differing = (part: keyof Parts): Statement[] => differences(then[part], now[part]);
    if (change === "deleted") this.markBrokenImports(symbol, reason);
    if (symbol.kind === "module") return this.module(edit, differing("body"), differing("docstrings").length > 0);

    const around = this.users.functionAround(symbol);
    const isRedefined = (["decorators", "headers", "docstrings"] as const).some((part) => differing(part).length > 0);
    if (isCallable(symbol) && change === "modified" && !isRedefined) return this.effects.addBody(symbol.id, reason);
    if (isCallable(symbol)) this.effects.add("code", symbol.id, reason);
    if (around) return void this.effects.add("code", around.id, reason);

    const computed = [...differing("headers"), ...(symbol.kind === "variable" ? differing("body") : [])];
    const runsAtImport =
      differing("decorators").some((decorator) => mayRegister(normalText(decorator))) ||
      (symbol.kind !== "class" && computed.some((statement) => calledNames(evaluatedTokens(statement)).length > 0));
    if (runsAtImport && !today?.isTest) this.users.markDefinition(symbol, reason);
    if (edit.withContainer && symbol.kind !== "class") return;
    if (symbol.kind === "variable") this.users.markChangedVariable(symbol, reason);
    else if (symbol.kind === "class") this.class(edit, today, differing);
    else this.function(edit, [...then.decorators, ...now.decorators], differing("decorators").length > 0);
  }

  private function({ symbol, change, reason }: Edit, decorators: Statement[], isRedecorated: boolean): void {
    const { name, file } = symbol;
    const container = this.users.classOf(symbol);
    const isRebound = change !== "modified" || isRedecorated;
    const isSpecial = container !== undefined && SPECIAL_NAME.test(name);
    // A plain function runs whenever it is called. Its signature and docstring are also read by those who hold it.
    const isPlain = !isRebound && decorators.length === 0;
    for (const { from } of isPlain ? this.graph.edgesTo(symbol.id, "references") : [])
      this.effects.add("code", from, reason);
    // A call whose arguments did not fit never entered it, and a test may expect just that.
    for (const { from, evidence } of isPlain ? this.graph.edgesTo(symbol.id, "calls") : [])
      if (evidence === "exact" && this.graph.symbol(from)!.isTest) this.effects.add("code", from, reason);
    const isSpelled = !isPlain && !isSpecial && this.users.markUsers(symbol, isRebound ? "value" : "object", reason);
    const fixtures = decorators.flatMap((decorator) => fixtureDeclaredBy(normalText(decorator), name) ?? []);
    for (const fixture of fixtures) this.effects.add("fixtures", fixture.name, reason);
    const isImplicit =
      isHookName(name) ||
      isSetUpName(name) ||
      fixtures.some(({ isAutouse }) => isAutouse) ||
      (!container && SPECIAL_NAME.test(name));
    if (isImplicit && (isRebound || isConftest(file))) this.effects.add("loads", file, reason);
    if (!container && isRebound && !isSpelled) this.users.markOffered(symbol, reason);
    if (!container || !isRebound) return;

    // The tests that ran the inherited method may reach this one now.
    const inherited = hierarchyOf(this.graph, container).parents.map((parent) => `${parent.symbol.id}.${name}`);
    for (const id of change === "added" ? inherited : [])
      if (this.graph.symbol(id)) this.effects.add("code", id, reason);
    if (this.graph.symbol(symbol.id)?.isTest ?? (change === "deleted" && name.startsWith("test"))) {
      const heirs = change === "added" ? hierarchyOf(this.graph, container).children : [];
      for (const heir of heirs) this.effects.add("loads", heir.symbol.file, reason);
      return;
    }
    const isAbstract = decorators.some(({ tokens }) => tokens.includes("abstractmethod"));
    const fillsIn = change === "deleted" && inherited.some((id) => this.isAbstract(this.graph.symbol(id)));
    if (!isSpelled || isAbstract || fillsIn || this.users.isReadUnseen(container)) {
      this.users.markClassUsers(container, reason);
    }
  }

  private isAbstract(method: GraphSymbol | undefined): boolean {
    return (
      method !== undefined && this.outlines.statementsOf(method).some(({ tokens }) => tokens.includes("abstractmethod"))
    );
  }

  private class(
    { symbol, change, reason }: Edit,
    today: GraphSymbol | undefined,
    differing: (part: keyof Parts) => Statement[],
  ): void {
    if (today) this.users.markClassUsers(today, reason);
    this.users.markOptionsOf(symbol, reason);
    if (this.users.classOf(symbol) === undefined) this.users.markOffered(symbol, reason);
    if (change !== "modified") {
      this.users.markUsers(symbol, "value", reason);
      // A base class can learn of its subclasses.
      for (const name of ["__subclasses__", "__init_subclass__"]) {
        this.users.markUsers({ ...symbol, id: name, name, parent: undefined }, "object", reason);
      }
      const parents = today ? hierarchyOf(this.graph, today).parents.map((parent) => parent.symbol) : [];
      const isWatched = (parent: GraphSymbol): boolean =>
        this.graph.symbol(`${parent.id}.__init_subclass__`) !== undefined ||
        /\bmetaclass\b/.test(parent.signature ?? "");
      if (parents.some(isWatched)) this.users.markDefinition(symbol, reason);
    } else if ((["decorators", "headers", "body"] as const).some((part) => differing(part).length > 0)) {
      this.users.markDefinition(symbol, reason);
    }
    // A new test class may inherit all its tests.
    if (change === "added" && today && this.graph.file(symbol.file)?.isTest && /^Test|Tests?$/.test(symbol.name)) {
      if (this.graph.edgesFrom(today.id, "inherits").length > 0) this.effects.add("loads", symbol.file, reason);
    }
  }

  private module({ symbol, change, reason, earlier }: Edit, statements: Statement[], isRedocumented: boolean): void {
    const { file } = symbol;
    if (isRedocumented) this.users.markUsers({ ...symbol, id: `${file}::__doc__`, name: "__doc__" }, "value", reason);
    if (isRedocumented && this.outlines.text(file).includes(">>>")) this.effects.add("loads", file, reason);
    const isReordered = statements.length === 0 && !isRedocumented;
    if (change !== "modified" || !earlier || isReordered || !statements.every(isImport)) {
      return void this.effects.add("loads", file, reason);
    }
    const today = this.graph.symbol(file)!;
    const [then, now] = [earlier, this.outlines.statementsOf(today)].map(bindingsOf) as [Bindings, Bindings];
    const imports = this.graph.importsIn(file);
    for (const name of new Set([...then.keys(), ...now.keys()])) {
      if (then.get(name) === now.get(name)) continue;
      const bound: Named = { id: `${file}::${name}`, name, kind: "variable", file };
      const isUsed = name !== "*" && this.users.markUsers(bound, "value", reason);
      if (!now.has(name)) this.markBrokenImports(bound, reason);
      const edges = imports.filter((edge) => (edge.alias ?? edge.name ?? edge.specifier.split(".")[0]) === name);
      // An import that nothing uses is there for its effect. One that leads back here may not find its names yet.
      const isForEffect = !isUsed && (now.has(name) || !/^(typing|collections)\b/.test(then.get(name)!));
      const mayFail = edges.some(
        (edge) => edge.broken || (!edge.typeOnly && (mayBeMissing(edge) || this.leadsTo(edge.target, file))),
      );
      if (isForEffect || mayFail || /^__future__/.test(now.get(name) ?? then.get(name)!))
        this.effects.add("loads", file, reason);
    }
  }

  private leadsTo(start: string | undefined, goal: string): boolean {
    const files = new Set(start === undefined ? [] : [start]);
    for (const file of files) {
      for (const { target, deferred, typeOnly } of this.graph.importsIn(file))
        if (target && !deferred && !typeOnly) files.add(target);
    }
    return files.has(goal);
  }

  /** What still imports a deleted name or module fails to load. */
  private markBrokenImports(symbol: Named, reason: string): void {
    const isModule = symbol.kind === "module";
    const name = isModule
      ? symbol.file
          .replace(/(\/__init__)?\.py$/, "")
          .split("/")
          .at(-1)!
      : symbol.name;
    if (!isModule && symbol.parent !== undefined && symbol.parent !== symbol.file) return;
    for (const file of this.outlines.filesHolding(name)) {
      for (const edge of this.graph.importsIn(file)) {
        const namesIt = edge.name === name || (isModule && edge.specifier.split(".").includes(name));
        if (!namesIt || !(edge.broken || (isModule && edge.target === undefined))) continue;
        if (edge.deferred) this.effects.add("code", edge.from, reason);
        else this.effects.add("loads", file, reason);
      }
    }
  }
}

/** Outside the project, only a whole module of the standard library is known to be there. */
function mayBeMissing({ target, specifier, name }: ImportEdge): boolean {
  return target === undefined && (name !== undefined || !STANDARD_MODULES.has(specifier));
}

/** The statements that only one side has, or all of them where only their order differs. */
function differences(then: Statement[], now: Statement[]): Statement[] {
  const [old, next] = [then.map(normalText), now.map(normalText)];
  if (old.join("\n") === next.join("\n")) return [];
  const [inOld, inNext] = [new Set(old), new Set(next)];
  const single = [...then.filter((_, at) => !inNext.has(old[at]!)), ...now.filter((_, at) => !inOld.has(next[at]!))];
  return single.length > 0 ? single : now;
}

/** For each name that imports bind, where it comes from. */
type Bindings = Map<string, string>;

function bindingsOf(statements: Statement[]): Bindings {
  const bindings: Bindings = new Map();
  for (const { tokens } of statements.filter(isImport)) {
    const start = tokens.indexOf("import");
    const module = tokens.slice(1, Math.max(1, start)).join("");
    for (const clause of tokens
      .slice(start + 1)
      .join(" ")
      .replace(/[()]/g, "")
      .split(",")) {
      const words = clause.trim().split(" ");
      const name = words.includes("as") ? words.at(-1)! : words[0]!;
      if (name) bindings.set(name, `${bindings.get(name) ?? ""}${module} ${words.join("")};`.trimStart());
    }
  }
  return bindings;
}
