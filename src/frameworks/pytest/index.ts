/** What pytest runs unasked. The fixtures that a test names are bound with its parameters, in `languages/python`. */
import type { Framework, Value } from "../framework";
import { textsIn } from "../support/paths";
import { lookUpDotted } from "../support/python";

const FIXTURE = "pytest{,_asyncio}.fixture";

export const pytest: Framework = {
  name: "pytest",
  title: "pytest",
  family: "python",
  packages: ["pytest"],
  file(module, wire) {
    if (module.name === "conftest")
      for (const hook of module.members)
        if (hook.kind === "function" && hook.name.startsWith("pytest_")) wire.entry("hook", hook, hook.name);
    if (!/test/i.test(module.file)) return;
    const tests = module.members
      .flatMap((member) => (member.kind === "class" ? member.members : member))
      .filter(({ isTest }) => isTest);
    if (tests.length === 0) return;
    const conftests = wire
      .modulesNamed("conftest.py")
      .filter(({ file }) => module.file.startsWith(file.slice(0, -"conftest.py".length)));
    const plugins = [module, ...conftests]
      .flatMap((each) => textsIn(each.get("pytest_plugins")))
      .map((name) => lookUpDotted(name, wire));
    const shared = [...plugins, ...conftests.toSorted((a, b) => a.file.length - b.file.length), module].flatMap(
      automaticIn,
    );
    const byClass = new Map(
      module.members.filter(({ kind }) => kind === "class").map((type) => [type.id, automaticIn(type)]),
    );
    for (const from of tests) {
      // The nearest fixture of a name hides the others.
      const fixtures = new Map(
        [...shared, ...(byClass.get(from.parent.id) ?? [])].map((fixture) => [fixture.name, fixture]),
      );
      for (const fixture of fixtures.values()) wire.link("injection", fixture, { from });
    }
  },
};

function automaticIn(scope: Value): Value[] {
  const starred = scope.starred.flatMap(({ members }) => members);
  return [...starred, ...scope.keys.map((name) => scope.member(name))].filter(
    (each) => each.kind === "function" && each.annotations(FIXTURE).some((call) => call.arg("autouse").flag),
  );
}
