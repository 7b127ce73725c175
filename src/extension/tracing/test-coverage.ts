import * as vscode from "vscode";
import type { FileCoverage } from "../../runtime/observations";
import type { CoveredFile } from "../../editor-service/tests";
import { positionOf } from "../workspace/cursor";
import type { TestTree } from "./test-tree";

function statementsOf({ executable, covered }: FileCoverage): vscode.StatementCoverage[] {
  const ran = new Set(covered);
  return executable.map((line) => new vscode.StatementCoverage(ran.has(line), positionOf({ line })));
}

/** A file's coverage in one run. The lines of each test are fetched when the user filters by it. */
export class TracedCoverage extends vscode.FileCoverage {
  readonly #tree: TestTree;
  readonly #coverage: CoveredFile;

  constructor(tree: TestTree, coverage: CoveredFile) {
    const { file, covered, executable, tests } = coverage;
    const items = tests.flatMap((id) => tree.get(id) ?? []);
    super(tree.engine.uriOf(file), { covered: covered.length, total: executable.length }, undefined, undefined, items);
    [this.#tree, this.#coverage] = [tree, coverage];
  }

  async details(test?: vscode.TestItem): Promise<vscode.FileCoverageDetail[]> {
    const lines = test ? await this.#tree.engine.ask("coverageOfTest", [this.#coverage.file, test.id]) : this.#coverage;
    return lines ? statementsOf(lines) : [];
  }
}
