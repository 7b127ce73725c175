/** The files and names that mean something to pytest, and to unittest under it. */

export const CONFTEST = "conftest.py";

/** pytest loads it by itself, for all the tests in its folder. */
export function isConftest(path: string): boolean {
  return path === CONFTEST || path.endsWith(`/${CONFTEST}`);
}

/** A function of a conftest file or a plugin that pytest calls. */
export function isHookName(name: string): boolean {
  return name.startsWith("pytest_");
}

/** A function or method of a test file that is called around its tests. */
export function isSetUpName(name: string): boolean {
  return /^(async)?(setup|teardown)/i.test(name);
}

/** A variable of a module that pytest reads. */
export function isControlVariable(name: string): boolean {
  return /^(pytestmark|pytest_plugins|collect_ignore(_glob)?)$/.test(name);
}

export interface Fixture {
  /** What tests ask for. */
  name: string;
  isAutouse: boolean;
}

/** @param decorator Its tokens, with a space between them and all quotes single. */
export function fixtureDeclaredBy(decorator: string, functionName: string): Fixture | undefined {
  if (!/\bfixture\b/.test(decorator)) return undefined;
  return { name: /\bname = '(\w+)'/.exec(decorator)?.[1] ?? functionName, isAutouse: decorator.includes("autouse") };
}
