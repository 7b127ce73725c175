/** The files and names that mean something to pytest, and to unittest under it. */
import type { Conventions } from "../conventions";

export const CONFTEST = "conftest.py";

export function isConftest(path: string): boolean {
  return path === CONFTEST || path.endsWith(`/${CONFTEST}`);
}

export const pytestConventions: Conventions = {
  isFolderSetUp: isConftest,
  loadsNoOtherHelper: true,
  isHookName: (name) => name.startsWith("pytest_"),
  isSetUpName: (name) => /^(async)?(setup|teardown)/i.test(name),
  isControlVariable: (name) => /^(pytestmark|pytest_plugins|collect_ignore(_glob)?)$/.test(name),
  isTestName: (name) => name.startsWith("test"),
  isTestClassName: (name) => /^Test|Tests?$/.test(name),
  hasFixtures: true,
  mayDeclareFixture: (head) => head.includes("fixture"),
  fixtureDeclaredBy({ decorator }, functionName) {
    if (!decorator?.name.endsWith("fixture")) return undefined;
    const { name = functionName, autouse = "False" } = decorator.options;
    return { name, isAutouse: autouse !== "False" };
  },
};
