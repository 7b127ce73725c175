import type { Project } from "../../graph/project";
import type { StatementReader } from "../../languages/dynamics";
import { familyOfLanguage, isLoadable } from "../../languages/registry";
import { getOrCreate, groupBy } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import type { Statement } from "../../model/statements";
import { ownersOfLines } from "../../runtime/line-layout";

type Placed = Pick<GraphSymbol, "line" | "column" | "startLine" | "endLine">;

export interface OwnedStatement<Owner = GraphSymbol> extends Statement {
  /** The innermost symbol whose text holds it. */
  owner: Owner;
  /** It runs later than the definition of its owner. */
  isDeferred: boolean;
}

/** A symbol's own statements, without those of the symbols in it. */
export interface Parts {
  decorators: Statement[];
  /** Its definition, and those of its overloads. */
  headers: Statement[];
  docs: Statement[];
  /** The rest of what runs as it is defined. */
  immediate: Statement[];
  deferred: Statement[];
}

export function partsOf(statements: readonly OwnedStatement<unknown>[] = []): Parts {
  const parts: Parts = { decorators: [], headers: [], docs: [], immediate: [], deferred: [] };
  for (const statement of statements.filter(({ marks }) => !marks.includes("empty"))) {
    const { role, isDeferred } = statement;
    if (role === "doc") parts.docs.push(statement);
    else if (isDeferred) parts.deferred.push(statement);
    else if (role === "decorator") parts.decorators.push(statement);
    else parts[role === "header" ? "headers" : "immediate"].push(statement);
  }
  return parts;
}

/** @param symbols The module first, and each after the one around it. */
export function byOwner<Owner extends Placed>(
  statements: readonly Statement[],
  symbols: readonly Owner[],
): Map<Owner, OwnedStatement<Owner>[]> {
  const ofLines = ownersOfLines(symbols);
  const namedOn = groupBy(symbols, ({ line }) => line);
  // Where one line names several symbols, a statement belongs to the first that it names, or else to the last before it.
  const ownerOf = ({ line, column, endColumn = Infinity }: Statement): Owner => {
    const named = namedOn.get(line) ?? [];
    const inside = named.find((each) => each.column >= column && each.column < endColumn);
    return inside ?? named.findLast((each) => each.column < column) ?? symbols[ofLines[line] ?? 0]!;
  };
  const owned = [...groupBy(statements, ownerOf)].map(([owner, own]): [Owner, OwnedStatement<Owner>[]] => {
    const first = own[0]!;
    // A function that is written inside an expression has no statement for its definition.
    const startsInBody = first.line > owner.line || (first.line === owner.line && first.column > owner.column);
    const depth = owner === symbols[0] ? 0 : Math.max(0, first.depth - Number(startsInBody));
    return [owner, own.map((statement) => ({ ...statement, owner, isDeferred: statement.depth > depth }))];
  });
  return new Map(owned);
}

/** The text and the statements of one side of a change, read when they are first needed. */
export class Outlines {
  private readonly texts = new Map<string, string>();
  private readonly outlines = new Map<string, Map<string, OwnedStatement[]>>();
  private readonly splitTexts = new Map<string, string[]>();
  private readonly pathLists = new Map<string | undefined, string[]>();

  constructor(
    private readonly side: Project,
    private readonly reader: StatementReader,
  ) {}

  text(file: string): string {
    return getOrCreate(this.texts, file, () => {
      try {
        return this.side.readSource(file);
      } catch {
        // It was skipped, or deleted since the last refresh.
        return "";
      }
    });
  }

  lines(file: string): readonly string[] {
    return getOrCreate(this.splitTexts, file, () => this.text(file).split("\n"));
  }

  /** The loadable files of one family of languages, or all. */
  paths(family?: string): readonly string[] {
    return getOrCreate(this.pathLists, family, () =>
      this.side.graph
        .files()
        .flatMap(({ path, language }) =>
          (!family || familyOfLanguage(language) === family) && isLoadable(path) ? path : [],
        ),
    );
  }

  /** Searching the text first spares parsing all the others. */
  filesHolding(text: string, family?: string): string[] {
    return this.paths(family).filter((file) => this.text(file).includes(text));
  }

  statementsIn(file: string): OwnedStatement[] {
    return [...this.outline(file).values()].flat();
  }

  statementsOf({ file, id }: GraphSymbol): OwnedStatement[] {
    return this.outline(file).get(id) ?? [];
  }

  /** @param mayMatter Judges the text down to the symbol's name, which spares parsing most files. */
  decoratorsOf(symbol: GraphSymbol, mayMatter = (head: string): boolean => head.includes("@")): Statement[] {
    const head = this.lines(symbol.file).slice(symbol.startLine - 1, symbol.line);
    return mayMatter(head.join("\n")) ? partsOf(this.statementsOf(symbol)).decorators : [];
  }

  private outline(file: string): Map<string, OwnedStatement[]> {
    return getOrCreate(this.outlines, file, () => {
      const symbols = this.side.graph.symbolsIn(file);
      const statements = symbols.length > 0 ? this.reader.statements(file, this.text(file)) : [];
      return new Map([...byOwner(statements, symbols)].map(([{ id }, own]) => [id, own]));
    });
  }
}
