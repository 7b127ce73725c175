/** One step backwards from a symbol: all the code that may run it, along guesses and unresolved calls too. */
import { isConstructor, withMembers } from "../../graph/members";
import { dynamicsOf } from "../../languages/dynamics";
import { isLoadable, isTemplate } from "../../languages/registry";
import { getOrCreate } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { conventionsFor, type Fixture } from "../../runners/conventions";
import { ownersOfLines } from "../../runtime/line-layout";
import { fileOfNode } from "../../runtime/traces/records";
import { folderOf } from "./effects";
import { EntryPoints } from "./entry-points";
import { mayRegister } from "./name-users";
import type { Mention } from "./named-files";
import { familyOf } from "./other-files";
import type { Scene } from "./scene";
import { filesUsing, runnableFiles } from "./test-files";

/** Functions that a language or its test runner calls by itself, before all the others of their folder. */
const INITIALIZER = /^(init|TestMain)$/;

export interface Users {
  ids: string[];
  /** Where the source shows no user outside the tests: the annotation by which a framework may call it. */
  annotation?: string;
}

export class StaticUsers {
  readonly runnable: ReadonlySet<string>;
  readonly entries: EntryPoints;
  private readonly users = new Map<string, Users>();
  private readonly fileUsers = new Map<string, string[]>();

  constructor(private readonly scene: Scene) {
    this.runnable = runnableFiles(scene.graph);
    this.entries = new EntryPoints(scene);
  }

  of(id: string): Users {
    return getOrCreate(this.users, id, () => {
      const symbol = this.scene.graph.symbol(id);
      if (symbol && isTemplate(symbol.file)) return { ids: this.renderersOf(symbol) };
      return symbol && isLoadable(symbol.file) ? this.find(symbol) : { ids: [] };
    });
  }

  /** The other files that need no import to use this one. */
  filesUsing(file: string): string[] {
    return getOrCreate(this.fileUsers, file, () =>
      dynamicsOf(file)?.isLooselyBound ? [] : filesUsing(this.scene.graph, file),
    );
  }

  /** The code that loads the file by its path, or through a file that is not read. */
  loadersOf(file: string): string[] {
    const { named, unread } = this.scene;
    const byPath = named.mentionsOf(file).filter(({ by }) => by === "path");
    return [...byPath.flatMap((mention) => this.ownerOf(mention)), ...this.behind(unread.importing(file), file)];
  }

  /** The functions that ask for a fixture: by a string, or where `byParameter` also by a parameter. */
  askersOf(fixture: string, byParameter: boolean): string[] {
    const { graph, outlines } = this.scene;
    const files = outlines.filesHolding(fixture).filter((file) => conventionsFor(file).hasFixtures);
    const asking = files
      .flatMap((file) => outlines.statementsIn(file))
      .filter(({ strings, parameters }) => strings.includes(fixture) || (byParameter && parameters?.includes(fixture)));
    return asking.flatMap(({ owner }) => (graph.file(owner.file)!.isTest || this.fixtureOf(owner) ? owner.id : []));
  }

  /** A view may put a template's name together, so whatever spells it counts too. */
  private renderersOf({ id, file }: GraphSymbol): string[] {
    return [...this.scene.graph.edgesTo(id).map(({ from }) => from), ...this.behind([file], file)];
  }

  private find(symbol: GraphSymbol): Users {
    const { graph, named, unread } = this.scene;
    const { id, name, file, parent } = symbol;
    // What a decorator does with it is judged below, as most only wrap it.
    const edges = graph.edgesTo(id).filter(({ kind, channel }) => kind !== "overrides" && channel !== "decorator");
    // A call that is bound to the overridden method may land here.
    const overridden = graph.edgesFrom(id, "overrides").flatMap(({ to }) => graph.edgesTo(to, "calls"));
    const unsure = graph
      .doubtsNamed(name)
      .filter(({ use, reason }) => use !== "keyword" && reason !== "outside" && reason !== "typed");
    const guessed = [...unsure, ...edges.filter(({ evidence }) => evidence === "guess")];
    const ids = [
      ...edges.filter(({ evidence }) => evidence !== "guess"),
      ...guessed.filter(({ from }) => graph.mayMeet(fileOfNode(from), file)),
      ...overridden,
    ]
      .map(({ from }) => from)
      .filter((from) => familyOf(fileOfNode(from)) === familyOf(file));
    if (symbol.isTest) return { ids };
    const container = graph.symbol(parent!)!;
    const isCalled = edges.some(
      ({ from, evidence, channel }) => evidence === "exact" && !channel && !graph.file(fileOfNode(from))!.isTest,
    );
    const isUsed = ids.length > 0;
    if (symbol.kind === "class") {
      const members = withMembers(graph, symbol).filter((member) => member.isTest || isConstructor(member));
      ids.push(...members.map((member) => member.id));
    }
    if (container.kind === "module") {
      // Whoever imports a module later on gets all of it, and often hands it to a library.
      ids.push(...graph.importersOf(file).flatMap((edge) => (edge.deferred && !edge.name ? edge.from : [])));
      ids.push(...named.mentionsOf(file).flatMap((mention) => (mention.member === name ? this.ownerOf(mention) : [])));
    }
    if (container.kind === "module" || !isCalled) ids.push(...this.behind(unread.holding(name), file));
    const { isLooselyBound = false } = dynamicsOf(file) ?? {};
    // What nothing is seen to call is called by a library or the interpreter, through whatever holds it.
    const isCalledUnseen =
      container.kind !== "class" || !isUsed || (isLooselyBound && dynamicsOf(file)!.isSpecialName(name));
    if (container.kind !== "module" && isCalledUnseen) ids.push(container.id);
    if (isLooselyBound) return { ids: [...ids, ...this.unseen(symbol, container, isCalled)] };
    if (container.kind === "module" && !isUsed && INITIALIZER.test(name)) {
      const beside = graph
        .files()
        .filter(({ path }) => folderOf(path) === folderOf(file) && familyOf(path) === familyOf(file));
      ids.push(...beside.map(({ path }) => path));
    }
    return { ids, annotation: isCalled || graph.file(file)!.isTest ? undefined : this.entries.annotationOf(symbol) };
  }

  /** Those that reach it through the runner, through a decorator that registers it, or as a member of its module. */
  private unseen(symbol: GraphSymbol, container: GraphSymbol, isCalled: boolean): string[] {
    const { graph, named, collection } = this.scene;
    const { name, file } = symbol;
    const conventions = conventionsFor(file);
    const fixture = this.fixtureOf(symbol);
    const isTestCode = graph.file(file)!.isTest;
    if (fixture) {
      const isAutouse =
        fixture.isAutouse || collection.settingsFor(file)?.values.get("usefixtures")?.includes(fixture.name);
      // The graph knows who sees the fixtures of a conftest file or a test file, but not those of a plugin.
      const isPlugin = !conventions.isFolderSetUp(file) && !collection.collects(file);
      return [...this.askersOf(fixture.name, isPlugin), ...(isAutouse ? [container.id] : [])];
    }
    const isRunByRunner =
      (isTestCode && conventions.isSetUpName(name)) ||
      conventions.isHookName(name) ||
      conventions.isControlVariable(name);
    const isRegistered =
      !isCalled && this.scene.outlines.decoratorsOf(symbol, dynamicsOf(file)?.mayBeRegistered).some(mayRegister);
    const isOffered = container.kind === "module" && !isCalled && !name.startsWith("_") && named.offers(file, name);
    return isRunByRunner || isRegistered || isOffered ? [container.id] : [];
  }

  private fixtureOf(symbol: GraphSymbol): Fixture | undefined {
    const conventions = conventionsFor(symbol.file);
    const decorators = this.scene.outlines.decoratorsOf(symbol, conventions.mayDeclareFixture);
    return decorators.map((decorator) => conventions.fixtureDeclaredBy(decorator, symbol.name)).find(Boolean);
  }

  /** The code, in the language of `file`, that names these unread files. */
  private behind(unreadFiles: readonly string[], file: string): string[] {
    const spellers = unreadFiles.flatMap((path) => this.scene.unread.spellersOf(path).symbols);
    return [...new Set(spellers)].filter((id) => familyOf(fileOfNode(id)) === familyOf(file));
  }

  private ownerOf({ holder, line }: Mention): string[] {
    const symbols = line === undefined ? [] : this.scene.graph.symbolsIn(holder);
    return symbols.length > 0 ? [symbols[ownersOfLines(symbols)[line!] ?? 0]!.id] : [];
  }
}
