import { expectCalls } from "../support/expect-calls";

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

/** Each scenario is either files for `expectCalls`, or the construct that the language lacks. */
export function describeScenarios(language: string, cases: Record<Scenario, Record<string, string> | string>): void {
  describe(`${language}: the shared scenarios`, () => {
    for (const [scenario, title] of Object.entries(SCENARIOS)) {
      const files = cases[scenario as Scenario];
      if (typeof files !== "string") it(title, () => expectCalls(files));
    }
  });
}
