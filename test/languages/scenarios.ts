import assert from "node:assert/strict";
import { runTool } from "../../src/tools/run-tool";
import { expectCalls } from "../support/expect-calls";
import { dedent } from "../support/resolve-files";
import { Workspace } from "../support/workspace";

/** What every language must resolve, as far as it has the construct. */
const SCENARIOS = {
  sameFile: "a call in the same file",
  acrossFiles: "a call across files",
  aliasedImport: "an aliased import",
  constructed: "a method on a constructed value",
  declared: "a method on a declared value",
  returned: "a method on a returned value",
  inherited: "an inherited method",
  override: "an override",
  sameName: "two classes with a method of the same name",
  shadowing: "a local that shadows",
  library: "a library call stays external",
  syntaxError: "a syntax error mid-file",
};

export type Scenario = keyof typeof SCENARIOS;

/** Right edges are no right answer yet: a class has those to its constructor, whatever its language calls that. */
async function expectCallers(files: Record<string, string>): Promise<void> {
  const [user, text] = Object.entries(files).find(([, source]) => /(?:#|\/\/|--) -> /.test(source))!;
  const [, file = user, method] = [...text.matchAll(/ -> \??(?:(\S+)::)?([\w.]+)/g)].at(-1)!;
  const workspace = new Workspace(
    Object.fromEntries(Object.entries(files).map(([path, each]) => [path, dedent(each)])),
  );
  try {
    const { project } = await workspace.open();
    const type = project.graph.symbolsNamed(method!.split(".").at(-2)!).find(({ kind }) => kind === "class");
    // A constructor is a method of the class that runs though its name is not spelled.
    const code = text.replace(/ -> .*/g, "");
    const isMade = ({ from, to }) =>
      from.startsWith(user) && to.includes(`${type?.name}.`) && !code.includes(to.split(".").at(-1));
    const hasConstructor = project.graph
      .allEdges("calls")
      .filter(({ evidence }) => evidence === "exact")
      .some(isMade);
    for (const symbol of [`${file}::${method}`, ...(type && hasConstructor ? [type.id] : [])]) {
      const { data } = await runTool("find_callers", { symbol }, { project });
      assert.ok(
        data.some(({ from }) => from.file === user),
        `${symbol} has no caller in ${user}`,
      );
    }
  } finally {
    await workspace.close();
  }
}

/** Each scenario is either files for `expectCalls`, or the construct that the language lacks. */
export function describeScenarios(language: string, cases: Record<Scenario, Record<string, string> | string>): void {
  describe(`${language}: the shared scenarios`, () => {
    for (const [scenario, title] of Object.entries(SCENARIOS)) {
      const files = cases[scenario as Scenario];
      if (typeof files !== "string") it(title, () => expectCalls(files));
    }
    const files = cases.constructed;
    if (typeof files !== "string") it("a method and its class have their callers", () => expectCallers(files));
  });
}
