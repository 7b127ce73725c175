import assert from "node:assert/strict";
import { type ChangeImpact, changeImpact, type ImpactRequest } from "../../src/changes/change-impact";
import { subjectOf } from "../../src/changes/changed-symbols";
import type { Engine } from "../../src/engine/engine-api";
import { TestRepository } from "../support/git";
import type { Workspace } from "../support/workspace";

/** A workspace whose files are committed, so that each test can change them and put them back. */
export class Committed {
  readonly repository: TestRepository;

  constructor(
    readonly workspace: Workspace,
    readonly engine: Engine,
  ) {
    this.repository = new TestRepository(workspace.root);
    this.repository.commit("Start");
    this.repository.git("tag", "start");
  }

  static async of(workspace: Workspace) {
    return new Committed(workspace, await workspace.open());
  }

  replace(file: string, from: string, to: string) {
    const text = this.workspace.read(file);
    assert.ok(text.includes(from), `${file} has no ${from}`);
    this.workspace.write({ [file]: text.replace(from, () => to) });
  }

  append(file: string, text: string) {
    this.workspace.write({ [file]: this.workspace.read(file) + text });
  }

  restore() {
    this.repository.git("checkout", "--quiet", "--force", "main");
    this.repository.git("reset", "--quiet", "--hard", "start");
    this.repository.git("clean", "--quiet", "-fd");
  }

  async impact(request: ImpactRequest = {}) {
    await this.engine.refresh();
    return changeImpact(this.engine.project, request);
  }

  /** The selected tests, by the last part of their ids. */
  async selected(request: ImpactRequest = {}) {
    return (await this.impact(request)).selection.tests.map(({ id }) => id.split("::").at(-1)!).sort();
  }
}

export function changesOf({ changed }: ChangeImpact) {
  return changed.map((each) => `${each.change} ${subjectOf(each).id}`);
}
