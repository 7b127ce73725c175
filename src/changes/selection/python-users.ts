/** Follows a Python name to the code that uses it. It goes by spelling, so it needs no inference to be complete. */
import type { GraphSymbol } from "../../model/graph";
import type { GraphReader } from "../../store/graph-reader";
import { hierarchyOf } from "../../graph/hierarchy";
import { withMembers } from "../../graph/members";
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

export type Named = Pick<GraphSymbol, "id" | "name" | "kind" | "file" | "parent">;

/** `value`: what the name stands for is another thing now. `object`: it is the same thing, and behaves differently. */
type Difference = "value" | "object";

export function isCallable({ kind }: Pick<GraphSymbol, "kind">): boolean {
  return kind === "function" || kind === "method";
}

export class PythonUsers {
  private readonly followed = new Map<string, boolean>();

  constructor(
    private readonly graph: GraphReader,
    private readonly outlines: Outlines,
    private readonly effects: Effects,
  ) {}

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
    for (const file of this.outlines.filesHolding(symbol.name)) {
      for (const statement of this.usesIn(file, symbol, difference, reason)) {
        this.followed.set(key, true);
        this.markUse(statement, difference, reason);
      }
    }
    return this.followed.get(key)!;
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

  /** A class attribute may also be read without its name being spelled: by a base class, a metaclass or a decorator. */
  markVariableUsers(variable: Named, difference: Difference, reason: string): void {
    if (this.followed.has(`${difference} ${variable.id}`)) return;
    const isSpelled = this.markUsers(variable, difference, reason);
    const container = this.classOf(variable);
    if (container && (!isSpelled || variable.name.startsWith("__") || this.isManaged(container))) {
      this.markClassUsers(container, reason);
    }
    if (!container && /^(pytestmark|pytest_plugins|collect_ignore(_glob)?|__all__|__path__)$/.test(variable.name)) {
      const starts = this.graph.importersOf(variable.file).filter(({ name }) => name === "*");
      for (const { file } of variable.name === "__all__" ? starts : [variable]) this.effects.add("loads", file, reason);
    }
  }

  /** Whether code outside the class may act on its members: it has a decorator, a metaclass or a library's base. */
  isManaged(symbol: GraphSymbol): boolean {
    const lineage = [symbol, ...hierarchyOf(this.graph, symbol).parents.map((parent) => parent.symbol)];
    const known = new Set([...lineage.map(({ name }) => name), "object", "ABC", "Generic", "Protocol"]);
    return lineage.some((each) =>
      this.outlines.statementsOf(each).some((statement) => {
        if (!isDefinition(statement)) return isDecorator(statement);
        const bases = statement.tokens
          .slice(2)
          .join("")
          .replace(/\[.*?\]+/g, "");
        return (bases.match(/[\p{ID_Continue}]+(?=[,)])/gu) ?? []).some((base) => !known.has(base));
      }),
    );
  }
}

function isInBody(statement: OwnedStatement): boolean {
  const { owner, tokens } = statement;
  // A `def` on one line holds its body too.
  return isCallable(owner) && !isDecorator(statement) && (!isDefinition(statement) || tokens.at(-1) !== ":");
}
