/** What each kind of change to a symbol can alter, in any language whose statements are known. */
import { withMembers } from "../../graph/members";
import { dynamicsOf } from "../../languages/dynamics";
import type { GraphSymbol } from "../../model/graph";
import type { Statement } from "../../model/statements";
import { isComponent } from "../../model/symbols";
import { conventionsFor } from "../../runners/conventions";
import type { GraphReader } from "../../store/graph-reader";
import { isCallable, isMarked, isReadUnseen, withBases, withHeirs } from "./classes";
import type { Effects } from "./effects";
import { addBrokenImports, addDocEdit, addImportEdits } from "./module-edits";
import { mayRegister, type Named, nameIn, NameUsers } from "./name-users";
import { type OwnedStatement, type Parts, partsOf } from "./outlines";
import type { Scene } from "./scene";

/** A renamed or moved symbol comes as two: one deleted and one added. */
export interface Edit {
  change: "added" | "deleted" | "modified";
  symbol: Named;
  /** Its earlier statements. Undefined where only its hash is known. */
  earlier?: OwnedStatement<unknown>[];
  /** It came or went with its class or file, so that only code which changed too can mean it. */
  withContainer: boolean;
  /** What happened to it, as a clause. */
  reason: string;
}

/** The statements of these parts that the edit touches. */
type Differing = (...parts: (keyof Parts)[]) => Statement[];

export class EditRules {
  private readonly users: NameUsers;
  private readonly graph: GraphReader;

  constructor(
    private readonly scene: Scene,
    private readonly effects: Effects,
  ) {
    this.graph = scene.graph;
    this.users = new NameUsers(scene, effects);
  }

  apply(edit: Edit): void {
    const { symbol, change, reason } = edit;
    if (change === "added") this.users.noteNew(symbol);
    const today = change === "deleted" ? undefined : this.graph.symbol(symbol.id);
    const now = partsOf(today && this.scene.outlines.statementsOf(today));
    const then = partsOf(edit.earlier);
    const differing: Differing = (...parts) => parts.flatMap((part) => differences(then[part], now[part]));
    if (change === "deleted") addBrokenImports(this.scene, this.effects, symbol, reason);
    if (symbol.kind === "module") return this.module(edit, differing);

    // What a compiler makes of markup with no code in it may have no place in the file, and so no probe.
    const isUnseen = today && isComponent(today) && !this.scene.traces.some(({ symbols }) => symbols.has(today.id));
    if (isUnseen) this.effects.add("loads", symbol.file, reason);
    const around = this.users.functionAround(symbol);
    const isRedefined = differing("decorators", "headers", "immediate", "docs").length > 0;
    if (isCallable(symbol) && change === "modified" && !isRedefined) return this.effects.addBody(symbol.id, reason);
    if (isCallable(symbol)) this.effects.add("code", symbol.id, reason);
    if (around) return void this.effects.add("code", around.id, reason);

    const runsAtImport =
      differing("decorators").some(mayRegister) ||
      (symbol.kind !== "class" &&
        differing("headers", "immediate").some(({ calls, depth }) => depth === 0 && calls.length > 0));
    if (runsAtImport && !today?.isTest) this.users.markDefinition(symbol, reason);
    if (edit.withContainer && symbol.kind !== "class") return;
    if (symbol.kind === "variable") this.users.markChangedVariable(symbol, reason);
    else if (symbol.kind === "class") this.class(edit, today, differing);
    else this.function(edit, [...then.decorators, ...now.decorators], differing("decorators").length > 0);
  }

  private function({ symbol, change, reason }: Edit, decorators: Statement[], isRedecorated: boolean): void {
    const { graph, effects, users } = this;
    const { name, file } = symbol;
    const conventions = conventionsFor(file);
    const container = users.classOf(symbol);
    const isRebound = change !== "modified" || isRedecorated;
    const isSpecial = dynamicsOf(file)!.isSpecialName(name);
    // A plain function runs whenever it is called. Its signature and docstring are also read by those who hold it.
    const isPlain = !isRebound && decorators.length === 0;
    for (const { from } of isPlain ? graph.edgesTo(symbol.id, "references") : []) effects.add("code", from, reason);
    // A call whose arguments did not fit never entered it, and a test may expect just that.
    for (const { from, evidence } of isPlain ? graph.edgesTo(symbol.id, "calls") : [])
      if (evidence === "exact" && graph.symbol(from)!.isTest) effects.add("code", from, reason);
    const isSpelled =
      !isPlain && !(isSpecial && container) && users.markUsers(symbol, isRebound ? "value" : "object", reason);
    const fixtures = decorators.flatMap((decorator) => conventions.fixtureDeclaredBy(decorator, name) ?? []);
    for (const fixture of fixtures) effects.add("fixtures", fixture.name, reason);
    const isImplicit =
      conventions.isHookName(name) ||
      conventions.isSetUpName(name) ||
      fixtures.some(({ isAutouse }) => isAutouse) ||
      (!container && isSpecial);
    if (isImplicit && (isRebound || conventions.isFolderSetUp(file))) effects.add("loads", file, reason);
    if (!container && isRebound && !isSpelled) users.markOffered(symbol, reason);
    if (!container || !isRebound) return;

    // The tests that ran the inherited method may reach this one now.
    const bases = withBases(graph, container).slice(1);
    const inherited = bases.flatMap((base) => graph.symbol(`${base.id}.${name}`) ?? []);
    for (const { id } of change === "added" ? inherited : []) effects.add("code", id, reason);
    if (graph.symbol(symbol.id)?.isTest ?? (change === "deleted" && conventions.isTestName(name))) {
      const heirs = change === "added" ? withHeirs(graph, container).slice(1) : [];
      for (const heir of heirs) effects.add("loads", heir.file, reason);
      return;
    }
    const isAbstract = decorators.some(({ marks }) => marks.includes("abstract"));
    const fillsIn = change === "deleted" && inherited.some((method) => isMarked(this.scene, method, "abstract"));
    if (!isSpelled || isAbstract || fillsIn || isReadUnseen(this.scene, container))
      users.markClassUsers(container, reason);
  }

  private class({ symbol, change, reason }: Edit, today: GraphSymbol | undefined, differing: Differing): void {
    const { graph, users } = this;
    const { file, name } = symbol;
    if (today) users.markClassUsers(today, reason);
    users.markOptionsOf(symbol, reason);
    if (users.classOf(symbol) === undefined) users.markOffered(symbol, reason);
    if (change !== "modified") {
      users.markUsers(symbol, "value", reason);
      // A base class can learn of its subclasses.
      for (const hook of dynamicsOf(file)!.names.ofHeirs) users.markUsers(nameIn(file, hook), "object", reason);
      const bases = today ? withBases(graph, today).slice(1) : [];
      if (bases.flatMap((base) => withMembers(graph, base)).some((each) => isMarked(this.scene, each, "watchesHeirs")))
        users.markDefinition(symbol, reason);
    } else if (differing("decorators", "headers", "immediate").length > 0) users.markDefinition(symbol, reason);
    // A new test class may inherit all its tests.
    const isNewTest = change === "added" && graph.file(file)?.isTest && conventionsFor(file).isTestClassName(name);
    if (isNewTest && graph.edgesFrom(symbol.id, "inherits").length > 0) this.effects.add("loads", file, reason);
  }

  private module({ symbol: { file }, change, reason, earlier }: Edit, differing: Differing): void {
    const { scene, users, effects } = this;
    const [docs, statements] = [differing("docs"), differing("decorators", "headers", "immediate", "deferred")];
    if (docs.length > 0) addDocEdit(file, docs, reason, users);
    const isReordered = statements.length + docs.length === 0;
    if (change !== "modified" || !earlier || isReordered || statements.some(({ role }) => role !== "import"))
      effects.add("loads", file, reason);
    else addImportEdits(file, earlier, reason, { scene, users, effects });
  }
}

/** The statements that only one side has, or all of them where only their order differs. */
function differences(then: Statement[], now: Statement[]): Statement[] {
  const hashesOf = (statements: Statement[]): string[] => statements.map(({ hash }) => hash);
  if (hashesOf(then).join() === hashesOf(now).join()) return [];
  const [inOld, inNext] = [new Set(hashesOf(then)), new Set(hashesOf(now))];
  const single = [...then.filter(({ hash }) => !inNext.has(hash)), ...now.filter(({ hash }) => !inOld.has(hash))];
  return single.length > 0 ? single : now;
}
