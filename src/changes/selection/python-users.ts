/** Follows a Python name to the code that uses it. It goes by spelling, so it needs no inference to be complete. */
import { STANDARD_MODULES } from "../../languages/python/standard-modules";
import type { GraphSymbol } from "../../model/graph";
import type { GraphReader } from "../../store/graph-reader";
import { hierarchyOf } from "../../graph/hierarchy";
import { callTargetsOf, withMembers } from "../../graph/members";
import { isControlVariable } from "../../runners/pytest/conventions";
import type { Effects } from "./effects";
import type { Outlines, OwnedStatement } from "./outlines";
import {
  calledNames,
  evaluatedTokens,
  isDecorator,
  isDefinition,
  isImport,
  isString,
  spells,
} from "./python-statements";
import type { Scene } from "./scene";

export type Named = Pick<GraphSymbol, "id" | "name" | "kind" | "file" | "parent">;

/** `value`: what the name stands for is another thing now. `object`: it is the same thing, and behaves differently. */
type Difference = "value" | "object";

export function isCallable({ kind }: Pick<GraphSymbol, "kind">): boolean {
  return kind === "function" || kind === "method";
}

export class PythonUsers {
  private readonly followed = new Map<string, boolean>();
  private readonly newNames = new Set<string>();
  private readonly graph: GraphReader;
  private readonly outlines: Outlines;

  constructor(
    private readonly scene: Scene,
    private readonly effects: Effects,
  ) {
    ({ graph: this.graph, outlines: this.outlines } = scene);
  }

  noteNew({ id }: Named): void {
    this.newNames.add(id);
  }

  /** The function whose run executes the symbol's definition. Without one, importing its file does. */
  functionAround({ parent }: Named): GraphSymbol | undefined {
    const container = parent === undefined ? undefined : this.graph.symbol(parent);
    return !container || isCallable(container) ? container : this.functionAround(container);
  }

  classOf({ parent }: Named): GraphSymbol | undefined {
    const container = parent === undefined ? undefined : this.graph.symbol(parent);
    return container?.kind === "class" ? container : undefined;
  }

  /** Marks what running the symbol's definition, or a statement of its module or class, bears on. */
  markDefinition(symbol: Named, reason: string): void {
    const around = this.functionAround(symbol);
    if (around) this.effects.add("code", around.id, reason);
    else this.effects.add("loads", symbol.file, reason);
  }

  /** Marks all that may hold the class or an instance, for changes that a library or the interpreter acts on. */
  markClassUsers(symbol: GraphSymbol, reason: string): void {
    for (const each of [symbol, ...hierarchyOf(this.graph, symbol).children.map((child) => child.symbol)]) {
      const around = this.functionAround(each);
      if (around) this.effects.add("code", around.id, reason);
      for (const { id } of withMembers(this.graph, each).filter(isCallable)) this.effects.add("code", id, reason);
      if (!around) this.markUsers(each, "object", reason);
    }
  }

  /** Returns whether anything uses the name. */
  markUsers(symbol: Named, difference: Difference, reason: string): boolean {
    const key = `${difference} ${symbol.id}`;
    if (this.followed.has(key)) return this.followed.get(key)!;
    this.followed.set(key, false);
    for (const file of this.filesThatMayUse(symbol)) {
      for (const statement of this.usesIn(file, symbol, difference, reason)) {
        this.followed.set(key, true);
        this.markUse(statement, difference, reason);
      }
    }
    return this.followed.get(key)!;
  }

  /**
   * Any `x.name` may mean a name of the project. But one of the tests' own is out of reach without its file, or an
   * object that some code there hands out, and a module's new name had no users that do not import the module.
   */
  private filesThatMayUse(symbol: Named): string[] {
    const { graph, outlines } = this;
    const container = this.classOf(symbol);
    const isOfTests = graph.file(symbol.file)?.isTest;
    if (!isOfTests && (container || !this.newNames.has(symbol.id))) return outlines.filesHolding(symbol.name);
    const [files, passing] = [new Set([symbol.file]), new Set([symbol.file])];
    for (const each of passing) {
      for (const { file, name } of graph.importersOf(each)) {
        files.add(file);
        if (isOfTests || name === "*") passing.add(file);
      }
    }
    for (const parent of container ? hierarchyOf(graph, container).parents : []) files.add(parent.symbol.file);
    return [...files].filter((file) => outlines.text(file).includes(symbol.name));
  }

  private usesIn(file: string, symbol: Named, difference: Difference, reason: string): OwnedStatement[] {
    const { name } = symbol;
    const statements = this.outlines.statementsIn(file);
    const container = this.classOf(symbol);
    let isInScope = file === symbol.file;
    for (const { tokens } of container ? [] : statements.filter(isImport)) {
      const at = tokens.lastIndexOf(name);
      isInScope ||= at >= 0 || tokens.includes("*");
      const alias = at >= 0 && tokens[at + 1] === "as" ? tokens[at + 2] : undefined;
      if (alias) this.markUsers({ id: `${file}::${alias}`, name: alias, kind: "variable", file }, difference, reason);
    }
    const family = container && this.familyOf(container);
    return statements.filter((statement) => {
      const { owner } = statement;
      if (isImport(statement) || owner.name === "__all__") return false;
      const tokens = evaluatedTokens(statement);
      return tokens.some((token, at) => {
        if (token !== name) return isString(token) && spells(token, name);
        if (tokens[at - 1] === ".") {
          const receiver = tokens[at - 2] === "self" ? this.classOf(owner) : undefined;
          return !family || !receiver || family.has(receiver.id);
        }
        if (tokens[at + 1] === "=" && at > 0) return false;
        if (!container) return isInScope;
        return owner.id === container.id || (owner.parent === container.id && !isInBody(statement));
      });
    });
  }

  /** The classes whose methods may have an instance of this one as `self`. */
  private familyOf(symbol: GraphSymbol): Set<string> {
    const below = [symbol, ...hierarchyOf(this.graph, symbol).children.map((child) => child.symbol)];
    const above = below.flatMap((each) => hierarchyOf(this.graph, each).parents.map((parent) => parent.symbol));
    return new Set([...below, ...above].map(({ id }) => id));
  }

  private markUse(statement: OwnedStatement, difference: Difference, reason: string): void {
    const { owner } = statement;
    if (isCallable(owner)) this.effects.add("code", owner.id, reason);
    if (isInBody(statement)) return;
    const around = this.functionAround(owner);
    if (around) this.effects.add("code", around.id, reason);
    if (owner.kind === "variable") this.markVariableUsers(owner, difference, reason);
    const isPlainValue = owner.kind === "variable" || (isCallable(owner) && !isDecorator(statement));
    if (difference === "value") {
      // Whatever is computed from the value at import may fail now, or leave something else behind.
      if (!isPlainValue || calledNames(evaluatedTokens(statement)).length > 0) this.markDefinition(owner, reason);
    } else if (owner.kind === "module") this.markDefinition(owner, reason);
    else if (owner.kind === "class" && !this.followed.has(`object ${owner.id}`)) {
      this.markUsers(owner, "object", reason);
      this.markClassUsers(owner, reason);
    }
  }

  markChangedVariable(variable: Named, reason: string): void {
    this.markVariableUsers(variable, "value", reason);
    const container = this.classOf(variable);
    if (container) {
      // A library's metaclass acts on it at import, as on a model's field, and the result is used without the class's name.
      if (this.hasLibraryBase(container) && !this.graph.file(variable.file)?.isTest)
        this.markDefinition(variable, reason);
      this.markOptionsOf(container, reason);
    } else if (
      !this.followed.get(`value ${variable.id}`) &&
      !this.newNames.has(variable.id) &&
      !variable.name.startsWith("_")
    ) {
      // Whoever reads a name that nothing spells was handed the module.
      this.markDefinition(variable, `${reason}, and no code spells its name`);
    }
  }

  /** A class inside a class is often its options, which a library reads: `Meta`, `Config`. */
  markOptionsOf(inner: Named, reason: string): void {
    const outer = this.classOf(inner);
    if (!outer || !this.isManaged(outer)) return;
    this.markClassUsers(outer, reason);
    if (this.hasLibraryBase(outer)) this.markDefinition(outer, reason);
  }

  /** For a name at the top of a file that a library loads, and then reads as it likes. */
  markOffered({ file, name }: Named, reason: string): void {
    const isPrivate = name.startsWith("_") && !name.endsWith("__");
    if (!isPrivate && this.scene.named.offers(file, name)) this.effects.add("loads", file, reason);
  }

  /** Beside classes, a value that the project's functions use is theirs, and no setting. */
  private isOwnConstant({ id, file }: Named): boolean {
    const { graph } = this;
    const users = graph.edgesTo(id).flatMap(({ from }) => graph.symbol(from) ?? []);
    return (
      graph.symbolsIn(file).some(({ kind }) => kind === "class") &&
      users.some((user) => isCallable(user) && !graph.file(user.file)!.isTest)
    );
  }

  /** A class attribute may also be read without its name being spelled: by a base class, a metaclass or a decorator. */
  markVariableUsers(variable: Named, difference: Difference, reason: string): void {
    if (this.followed.has(`${difference} ${variable.id}`)) return;
    const isSpelled = this.markUsers(variable, difference, reason);
    const container = this.classOf(variable);
    if (container && (!isSpelled || variable.name.startsWith("__") || this.isReadUnseen(container))) {
      this.markClassUsers(container, reason);
    }
    if (!container && difference === "value" && !(isSpelled && this.isOwnConstant(variable)))
      this.markOffered(variable, reason);
    if (!container && (isControlVariable(variable.name) || /^__(all|path)__$/.test(variable.name))) {
      const starts = this.graph.importersOf(variable.file).filter(({ name }) => name === "*");
      for (const { file } of variable.name === "__all__" ? starts : [variable]) this.effects.add("loads", file, reason);
    }
  }

  /** Whether a member may be used where its name is not followed. A class that is never built is a bag of settings. */
  isReadUnseen(symbol: GraphSymbol): boolean {
    const { graph } = this;
    const family = [symbol, ...hierarchyOf(graph, symbol).children.map((child) => child.symbol)];
    const isBuilt = family.some((each) =>
      callTargetsOf(graph, each).some((id) => graph.edgesTo(id, "calls").length > 0),
    );
    const hasCode = family.some((each) => withMembers(graph, each).some(isCallable));
    return !isBuilt || !hasCode || graph.file(symbol.file)!.isTest || this.isManaged(symbol);
  }

  /** Whether code outside the class may act on its members: it has a decorator, a metaclass or a base from outside. */
  private isManaged(symbol: GraphSymbol): boolean {
    return this.lineageOf(symbol).some(
      (each) => this.outlines.statementsOf(each).some(isDecorator) || this.outsideBasesOf(each).length > 0,
    );
  }

  /** A base that is neither built in nor from the standard library. */
  private hasLibraryBase(symbol: GraphSymbol): boolean {
    return this.lineageOf(symbol).some((each) =>
      this.outsideBasesOf(each).some((base) => {
        const head = base.split(".")[0]!;
        const edge = this.graph
          .importsIn(each.file)
          .find((one) => (one.alias ?? one.name ?? one.specifier.split(".")[0]) === head);
        return edge
          ? !STANDARD_MODULES.has(edge.specifier.split(".")[0]!)
          : this.graph.symbol(`${each.file}::${head}`)?.kind === "variable";
      }),
    );
  }

  private lineageOf(symbol: GraphSymbol): GraphSymbol[] {
    return [symbol, ...hierarchyOf(this.graph, symbol).parents.map((parent) => parent.symbol)];
  }

  /** As they are written, a metaclass included. */
  private outsideBasesOf(symbol: GraphSymbol): string[] {
    const parents = hierarchyOf(this.graph, symbol).parents.map((parent) => parent.symbol.name);
    const known = new Set([...parents, "object", "ABC", "Generic", "Protocol"]);
    const header = this.outlines.statementsOf(symbol).find(isDefinition)?.tokens.slice(2).join("") ?? "";
    const bases = header.replace(/\[.*?\]+/g, "").match(/[\p{ID_Continue}.]+(?=[,)])/gu) ?? [];
    return bases.filter((base) => !known.has(base.split(".").at(-1)!));
  }
}

function isInBody(statement: OwnedStatement): boolean {
  const { owner, tokens } = statement;
  // A `def` on one line holds its body too.
  return isCallable(owner) && !isDecorator(statement) && (!isDefinition(statement) || tokens.at(-1) !== ":");
}
