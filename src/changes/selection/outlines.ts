import { appendTo, getOrCreate } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { ownersOfLines } from "../../runtime/line-layout";
import type { Project } from "../../graph/project";
import { isDecorator, isDefinition, isDocstring, type Statement, statementsOf } from "./python-statements";

export interface OwnedStatement extends Statement {
  /** The innermost symbol whose text holds it. */
  owner: GraphSymbol;
}

/** A symbol's own statements, without those of the symbols in it. */
export interface Parts {
  decorators: Statement[];
  /** The `def` or `class` line, and those of its overloads. */
  headers: Statement[];
  docstrings: Statement[];
  body: Statement[];
}

export function partsOf(statements: readonly Statement[] = []): Parts {
  return {
    decorators: statements.filter(isDecorator),
    headers: statements.filter(isDefinition),
    docstrings: statements.filter(isDocstring),
    body: statements.filter(
      (each) => !isDecorator(each) && !isDefinition(each) && !isDocstring(each) && each.tokens.join("") !== "pass",
    ),
  };
}

/** The text of one side of a change, read and split when it is first needed. */
export class Outlines {
  private readonly texts = new Map<string, string>();
  private readonly byOwner = new Map<string, Map<string, OwnedStatement[]>>();
  private readonly splitTexts = new Map<string, string[]>();
  private readonly pathLists = new Map<boolean, string[]>();

  constructor(private readonly side: Project) {}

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

  /** The Python files, or those of all other languages. */
  paths(inPython: boolean): readonly string[] {
    return getOrCreate(this.pathLists, inPython, () =>
      this.side.graph.files().flatMap(({ path, language }) => ((language === "python") === inPython ? path : [])),
    );
  }

  filesHolding(text: string, inPython = true): string[] {
    return this.paths(inPython).filter((file) => this.text(file).includes(text));
  }

  statementsIn(file: string): OwnedStatement[] {
    return [...this.outline(file).values()].flat();
  }

  statementsOf({ file, id }: GraphSymbol): OwnedStatement[] {
    return this.outline(file).get(id) ?? [];
  }

  private outline(file: string): Map<string, OwnedStatement[]> {
    return getOrCreate(this.byOwner, file, () => {
      const symbols = this.side.graph.symbolsIn(file);
      const owners = ownersOfLines(symbols);
      const outline = new Map<string, OwnedStatement[]>();
      for (const statement of symbols.length > 0 ? statementsOf(this.text(file)) : []) {
        const owner = symbols[owners[statement.line] ?? 0]!;
        appendTo(outline, owner.id, { ...statement, owner });
      }
      return outline;
    });
  }
}
