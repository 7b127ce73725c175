import type { GraphSymbol } from "../../model/graph";
import { fileOfNode } from "../../runtime/traces/records";
import type { GraphReader } from "../../store/graph-reader";
import { isConstructor, withMembers } from "../../graph/members";
import { type Effects, folderOf, isConftest, type Reason } from "./effects";
import { Importers } from "./importers";
import { familyOf } from "./other-files";
import type { Outlines } from "./outlines";
import { isDecorator } from "./python-statements";
import { filesUsing, isLooseHelper } from "./test-files";

/** Functions that a language or its test runner calls by itself, before all the others of their folder. */
const INITIALIZER = /^(init|TestMain)$/;

/** Judges tests without a trace by walking the graph backwards, along guesses and unresolved calls too. */
export class StaticMatcher {
  private readonly reached: Map<string, string>;
  private readonly importers: Importers;

  constructor(
    private readonly graph: GraphReader,
    private readonly outlines: Outlines,
    private readonly effects: Effects,
    private readonly runnable: ReadonlySet<string>,
  ) {
    this.importers = new Importers(graph, (file) => (familyOf(file) === "python" ? [] : filesUsing(graph, file)));
    this.reached = new Map(effects.code);
    const changed = new Map([...effects.code, ...effects.loads].map(([id, reason]) => [fileOfNode(id), reason]));
    for (const [file, reason] of changed) this.widenForHelper(file, reason);
    for (const [file, reason] of effects.loads) this.load(file, reason);
    for (const [id, reason] of this.reached) {
      const symbol = graph.symbol(id);
      if (symbol?.kind === "module") this.load(id, reason);
      else if (symbol)
        for (const user of this.usersOf(symbol)) if (!this.reached.has(user)) this.reached.set(user, reason);
    }
  }

  reasonForFile(file: string): Reason | undefined {
    const governed = this.effects.folders.find(
      ({ folder, family }) => family === familyOf(file) && file.startsWith(folder),
    );
    const reason = governed?.reason ?? this.importers.reasonForTestsIn(file);
    return reason === undefined ? undefined : { basis: "wide", reason };
  }

  reasonFor({ id }: GraphSymbol): Reason | undefined {
    const reason = this.reached.get(id);
    if (reason === undefined) return undefined;
    return {
      basis: "static",
      reason: this.effects.code.has(id) ? reason : `the source leads from it to the change: ${reason}`,
    };
  }

  private load(file: string, reason: string): void {
    const found = this.importers.add(file, `${reason}; this bears on importing ${file}`);
    // pytest loads no helper by itself, apart from conftest files.
    if (familyOf(file) !== "python") for (const each of found) this.widenForHelper(each, reason);
  }

  private widenForHelper(file: string, cause: string): void {
    if (!isLooseHelper(this.graph, file, this.runnable)) return;
    const reason = `${cause}, and the source does not show which tests use ${file}`;
    this.effects.folders.push({ folder: "", family: familyOf(file)!, reason });
  }

  private usersOf(symbol: GraphSymbol): string[] {
    const { graph } = this;
    const { id, name, file, parent } = symbol;
    const edges = graph.edgesTo(id).filter(({ kind }) => kind !== "overrides");
    const users = [...edges, ...graph.unresolvedNamed(name)]
      .map(({ from }) => from)
      .filter((from) => familyOf(fileOfNode(from)) === familyOf(file));
    if (symbol.isTest) return users;
    const container = graph.symbol(parent!)!;
    // A call that is bound to the overridden method may land here.
    const overridden = graph.edgesFrom(id, "overrides").flatMap(({ to }) => graph.edgesTo(to, "calls"));
    users.push(...overridden.map(({ from }) => from));
    if (symbol.kind === "class")
      users.push(
        ...withMembers(graph, symbol)
          .filter((member) => member.isTest || isConstructor(member))
          .map((member) => member.id),
      );
    const isPython = familyOf(file) === "python";
    if (!isPython && container.kind === "module" && users.length === 0 && INITIALIZER.test(name)) {
      const beside = graph.files().filter(({ path }) => folderOf(path) === folderOf(file));
      return beside.map(({ path }) => path).filter((path) => familyOf(path) === familyOf(file));
    }
    const decorators = isPython
      ? this.outlines
          .statementsOf(symbol)
          .filter(isDecorator)
          .flatMap(({ tokens }) => tokens)
      : [];
    const isRunByPytest =
      decorators.includes("autouse") ||
      (graph.file(file)!.isTest && /^(setup|teardown)/i.test(name)) ||
      (isConftest(file) && name.startsWith("pytest_"));
    // What nothing is seen to call is called by a library or the interpreter, through whatever holds it.
    const isCalledUnseen =
      container.kind === "module"
        ? users.length === 0 && decorators.length > 0 && !decorators.includes("fixture")
        : container.kind !== "class" || users.length === 0 || /^__\w+__$/.test(name);
    if (isRunByPytest || isCalledUnseen) users.push(container.id);
    return users;
  }
}
