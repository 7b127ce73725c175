import { python } from "../languages/python";
import { languageOf } from "../languages/registry";
import type { Statement } from "../model/statements";
import { pytestConventions } from "./pytest/conventions";

export interface Fixture {
  /** What tests ask for. */
  name: string;
  isAutouse: boolean;
}

/** The files and names that mean something to the test runners of a language. */
export interface Conventions {
  /** Whether the runner loads the file by itself, for all the tests in its folder. */
  isFolderSetUp(path: string): boolean;
  /** Those files and its plugins are all that it loads unasked. */
  loadsNoOtherHelper: boolean;
  /** A function of such a file that the runner calls. */
  isHookName(name: string): boolean;
  /** A function or method of a test file that is called around its tests. */
  isSetUpName(name: string): boolean;
  /** A variable of a module that the runner reads. */
  isControlVariable(name: string): boolean;
  isTestName(name: string): boolean;
  isTestClassName(name: string): boolean;
  hasFixtures: boolean;
  /** A quick look at the text of a definition's decorators. */
  mayDeclareFixture: (head: string) => boolean;
  fixtureDeclaredBy(decorator: Statement, functionName: string): Fixture | undefined;
}

const never = (): boolean => false;

/** Of runners that are told of tests and hooks by calls, which the graph shows. */
const BY_CALLS: Conventions = {
  isFolderSetUp: never,
  loadsNoOtherHelper: false,
  isHookName: never,
  isSetUpName: never,
  isControlVariable: never,
  isTestName: never,
  isTestClassName: never,
  hasFixtures: false,
  mayDeclareFixture: never,
  fixtureDeclaredBy: () => undefined,
};

/** Whose tests are meant where nothing says, and whose runner takes a test in a file that is no source, such as a doctest. */
export const DEFAULT_FAMILY = python.family.id;

/**
 * Whether the family's runners collect tests by their names, from the whole project, so that the source tells each
 * test's id. Elsewhere a test is a call with a title, or only whole files can be asked for.
 */
export function collectsByName(family: string | undefined): boolean {
  return family === python.family.id;
}

export function conventionsFor(path: string): Conventions {
  return collectsByName(languageOf(path)?.family.id) ? pytestConventions : BY_CALLS;
}

export function isFolderSetUp(path: string): boolean {
  return conventionsFor(path).isFolderSetUp(path);
}
