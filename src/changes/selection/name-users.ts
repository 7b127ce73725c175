/** Follows a name to the code that uses it. It goes by spelling, so it needs no inference to be complete. */
import { withMembers } from "../../graph/members";
import { dynamicsOf } from "../../languages/dynamics";
import { languageOf } from "../../languages/registry";
import type { GraphSymbol } from "../../model/graph";
import type { NameUse, Statement } from "../../model/statements";
import { conventionsFor } from "../../runners/conventions";
import type { GraphReader } from "../../store/graph-reader";
import { hasLibraryBase, isCallable, isManaged, isReadUnseen, withBases, withHeirs } from "./classes";
import type { Effects } from "./effects";
import { familyOf } from "./other-files";
import type { Outlines, OwnedStatement } from "./outlines";
import type { Scene } from "./scene";

export type Named = Pick<GraphSymbol, "id" | "name" | "kind" | "file" | "parent">;

/** `value`: what the name stands for is another thing now. `object`: it is the same thing, and behaves differently. */
type Difference = "value" | "object";

const WORD = /[\p{ID_Continue}$]+/gu;

/** A name at the top of a file that is no symbol, such as one that an import binds. */
export function nameIn(file: string, name: string): Named {
  return { id: `${file}::${name}`, name, kind: "variable", file };
}

/** Whether a decorator may register what it decorates somewhere. */
export function mayRegister({ marks }: Statement): boolean {
  return !marks.includes("inert");
}

export class NameUsers {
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

  /** The class, or the variable with an object, that it is a member of. */
  classOf({ parent }: Named): GraphSymbol | undefined {
    const container = parent === undefined ? undefined : this.graph.symbol(parent);
    return container?.kind === "class" || container?.kind === "variable" ? container : undefined;
  }

  /** Marks what running the symbol's definition, or a statement of its module or class, bears on. */
  markDefinition(symbol: Named, reason: string): void {
    const around = this.functionAround(symbol);
    if (around) this.effects.add("code", around.id, reason);
    else this.effects.add("loads", symbol.file, reason);
  }

  /** Marks all that may hold the class or an instance, for changes that a library or the language acts on. */
  markClassUsers(symbol: GraphSymbol, reason: string): void {
    for (const each of withHeirs(this.graph, symbol)) {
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
      const statements = this.outlines.statementsIn(file);
      const { isInScope, aliases } = this.classOf(symbol) ? NOT_IMPORTED : bindingsOf(symbol, file, statements);
      for (const alias of aliases)
        if (this.markUsers(nameIn(file, alias), difference, reason)) this.followed.set(key, true);
      const isMeant = this.meaning(symbol, isInScope);
      for (const statement of statements.filter(({ role, owner }) => role !== "import" && !listsExports(owner))) {
        const isRead = statement.reads.some((use) => isMeant(use, statement)) || spells(statement, symbol.name);
        const isAnnotation = !isRead && statement.annotations.some((use) => isMeant(use, statement));
        if (isRead) this.markUse(statement, difference, reason);
        if (isRead || (isAnnotation && this.markAnnotated(statement, symbol, reason))) this.followed.set(key, true);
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
    const { name, file: home } = symbol;
    const container = this.classOf(symbol);
    if (!container && name === languageOf(home)?.family.traits.defaultExport)
      return [...new Set(graph.importersOf(home).map(({ file }) => file))];
    const isOfTests = graph.file(home)?.isTest;
    if (!isOfTests && (container || !this.newNames.has(symbol.id)))
      return outlines.filesHolding(name, familyOf(home)).filter((file) => graph.mayMeet(file, home));
    const [files, passing] = [new Set([home]), new Set([home])];
    for (const each of passing) {
      for (const edge of graph.importersOf(each)) {
        files.add(edge.file);
        if (isOfTests || edge.name === "*") passing.add(edge.file);
      }
    }
    for (const base of container ? withBases(graph, container) : []) files.add(base.file);
    return [...files].filter((file) => outlines.text(file).includes(name));
  }

  /** Tells whether a use of a name may be one of the symbol. */
  private meaning(symbol: Named, isInScope: boolean): (use: NameUse, statement: OwnedStatement) => boolean {
    const { graph } = this;
    const container = this.classOf(symbol);
    // The classes whose methods may have an instance of the container as their receiver.
    const family = container && withHeirs(graph, container).flatMap((each) => withBases(graph, each));
    return ({ name, of }, statement) => {
      if (name !== symbol.name) return false;
      const { owner } = statement;
      if (of) {
        const receiver = of === "self" ? this.classOf(owner) : undefined;
        return !family || !receiver || family.some(({ id }) => id === receiver.id);
      }
      if (!container) return isInScope;
      return owner.id === container.id || (owner.parent === container.id && !isInBody(statement));
    };
  }

  private markUse(statement: OwnedStatement, difference: Difference, reason: string): void {
    const { owner, role, calls } = statement;
    if (isCallable(owner)) this.effects.add("code", owner.id, reason);
    if (isInBody(statement)) return;
    const around = this.functionAround(owner);
    if (around) this.effects.add("code", around.id, reason);
    if (owner.kind === "variable") this.markVariableUsers(owner, difference, reason);
    // The name stands for what a call made of the function, and that may run without it.
    if (isCallable(owner) && role === "code" && calls.length > 0) this.markUsers(owner, "object", reason);
    const isPlainValue = owner.kind === "variable" || (isCallable(owner) && role !== "decorator");
    if (difference === "value" && !(statement.isDeferred && owner.kind !== "module")) {
      // Whatever is computed from the value at import may fail now, or leave something else behind.
      if (!isPlainValue || calls.length > 0) this.markDefinition(owner, reason);
    } else if (owner.kind === "module") this.markDefinition(owner, reason);
    else if (owner.kind === "class" && !this.followed.has(`object ${owner.id}`)) {
      this.markUsers(owner, "object", reason);
      this.markClassUsers(owner, reason);
    }
  }

  /**
   * A library acts on the annotations of what it is handed: it checks a field's value, or fills a handler's parameter.
   * Returns whether one may do so here.
   */
  private markAnnotated(statement: OwnedStatement, used: Named, reason: string): boolean {
    const { owner, role } = statement;
    const container = this.classOf(owner);
    if (owner.kind === "variable" && container && hasLibraryBase(this.scene, container)) {
      this.markVariableUsers(owner, "object", reason);
      return true;
    }
    if (role !== "header") return false;
    // A request that the library turns down never enters the handler.
    const isRegistered = this.outlines.decoratorsOf(owner).some(mayRegister);
    if (isRegistered && (used.kind !== "class" || isManaged(this.scene, this.graph.symbol(used.id) ?? owner)))
      this.markDefinition(owner, reason);
    else if (used.kind !== "class") this.effects.add("code", owner.id, reason);
    return isRegistered || used.kind !== "class";
  }

  markChangedVariable(variable: Named, reason: string): void {
    this.markVariableUsers(variable, "value", reason);
    const container = this.classOf(variable);
    if (container) {
      // A library's metaclass acts on it at import, as on a model's field, and the result is used without the class's name.
      if (hasLibraryBase(this.scene, container) && !this.graph.file(variable.file)?.isTest)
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
    if (!outer || !isManaged(this.scene, outer)) return;
    this.markClassUsers(outer, reason);
    if (hasLibraryBase(this.scene, outer)) this.markDefinition(outer, reason);
  }

  /** For a name at the top of a file that a library loads, and then reads as it likes. */
  markOffered({ file, name }: Named, reason: string): void {
    const isPrivate = name.startsWith("_") && !dynamicsOf(file)!.isSpecialName(name);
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
    const { name, file } = variable;
    const isSpelled = this.markUsers(variable, difference, reason);
    const container = this.classOf(variable);
    if (container) {
      if (!isSpelled || name.startsWith("__") || isReadUnseen(this.scene, container))
        this.markClassUsers(container, reason);
      return;
    }
    if (difference === "value" && !(isSpelled && this.isOwnConstant(variable))) this.markOffered(variable, reason);
    if (conventionsFor(file).isControlVariable(name) || dynamicsOf(file)!.names.forLoader.includes(name))
      this.effects.add("loads", file, reason);
    for (const edge of listsExports(variable) ? this.graph.importersOf(file) : [])
      if (edge.name === "*") this.effects.add("loads", edge.file, reason);
  }
}

const NOT_IMPORTED = { isInScope: false, aliases: [] };

/** Whether the bare name may mean the symbol in the file, and which other names it has there. */
function bindingsOf(
  { name, file: home }: Named,
  file: string,
  statements: readonly Statement[],
): { isInScope: boolean; aliases: string[] } {
  const bindings = statements.flatMap(({ role, binds }) =>
    binds.filter(({ original }) => role === "import" || original !== undefined),
  );
  const isInScope = file === home || bindings.some((each) => each.name === name || each.name === "*");
  const renamed = bindings.filter((each) => each.original === name && (each.from !== undefined || isInScope));
  return { isInScope, aliases: renamed.map((each) => each.name) };
}

function listsExports({ name, file }: Named): boolean {
  return name === dynamicsOf(file)!.names.publicNames;
}

/** Whether a string holds the name where reflection, a format or an example could use it. */
function spells({ strings, marks }: Statement, name: string): boolean {
  const isCode = (text: string): boolean => !/\s/.test(text) || text.includes("{") || marks.includes("examples");
  return strings.some((text) => text.includes(name) && isCode(text) && text.match(WORD)?.includes(name));
}

function isInBody({ owner, isDeferred }: OwnedStatement): boolean {
  return isDeferred && isCallable(owner);
}
