import { member, ref, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { ProjectView } from "../language";
import type { SyntaxNode } from "../support/syntax-tree";
import { foldersAbove, inFolder } from "../support/folders";
import { elementOf, indexOf } from "./containers";
import type { Decorator, Walk } from "./walk";
import { stringList, stringValue } from "./literals";
import type { Parameter } from "./parameters";

/** Fixtures are found by name like variables are, under names that no code can spell. */
const FIXTURE_PREFIX = "fixture:";

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|e2e|tests[_-][^/]*|[^/]*[_-]tests|(?:unit|e2e|integration|functional)[_-]?tests?)\//i;
const TEST_NAME = /(?:^|\/)(?:(?:e2e_)?test_[^/]*|tests_[^/]*|[^/]*_tests?|tests|conftest)\.py$/i;

export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path);
}

export function isFixture({ known }: Decorator): boolean {
  return /^pytest(?:_asyncio)?\.(?:yield_)?fixture$/.test(known);
}

export function isTest(walk: Walk, name: string, decorators: Decorator[]): boolean {
  if (!name.startsWith("test") || walk.path.endsWith("conftest.py")) return false;
  const { kind, name: className, supertypes } = walk.owner;
  // unittest takes these for tests whatever their file is called.
  if (!isTestFile(walk.path)) return supertypes?.some((base) => nameOf(walk, base).endsWith("TestCase")) ?? false;
  const isCollected =
    kind === "module" || (kind === "class" && (className.includes("Test") || supertypes !== undefined));
  return isCollected && !decorators.some(isFixture);
}

function nameOf(walk: Walk, type: TypeExpr): string {
  if (type.is !== "named") return "";
  const { name } = type;
  return name.op === "ref"
    ? walk.builder.at(name.to).name
    : name.op === "member" || name.op === "global"
      ? name.name
      : "";
}

function fixtureName(walk: Walk, index: number, decorators: Decorator[]): string | undefined {
  const decorator = decorators.find(isFixture);
  const renamed = decorator?.arguments.find((argument) => argument.field("name")?.text === "name");
  return decorator && (stringValue(renamed?.field("value")) ?? walk.builder.at(index).name);
}

export function declareFixture(walk: Walk, index: number, decorators: Decorator[]): void {
  const fixture = fixtureName(walk, index, decorators);
  if (!fixture) return;
  const name = FIXTURE_PREFIX + fixture;
  walk.names.bind(name, ref(walk.builder.declare({ kind: "variable", name, values: [ref(index)] })));
}

/** Gives the parameters of a test or fixture their values, by calling the fixtures that they name. */
export function requestFixtures(
  walk: Walk,
  index: number,
  parameters: Parameter[],
  decorators: Decorator[],
  at: SyntaxNode,
): void {
  const ownName = fixtureName(walk, index, decorators);
  const request = (name: string, where: SyntaxNode): Expr => {
    const callee = findFixture(walk, name, name === ownName);
    return walk.builder.inside(index, () => walk.builder.call("implicit", callee, where));
  };
  const marks = [...decorators, ...(walk.body.decorators ?? [])];
  const parametrized = new Map(marks.flatMap((mark) => parametrizedValues(walk, mark)));
  const nodes = at.field("parameters")?.children ?? [];
  for (const parameter of parameters) {
    const { name, optional, rest } = parameter;
    if (optional ?? rest) continue;
    const where = nodes.find((node) => (node.firstChild ?? node).text === name) ?? at;
    parameter.values = [parametrized.get(name) ?? request(name, where)];
  }
  for (const argument of marks.flatMap((mark) => (mark.known === "pytest.mark.usefixtures" ? mark.arguments : []))) {
    const name = stringValue(argument);
    if (name) request(name, at.field("name") ?? at);
  }
}

function parametrizedValues(walk: Walk, { known, arguments: [first], value }: Decorator): [string, Expr][] {
  if (known !== "pytest.mark.parametrize" || value.op !== "result") return [];
  const names = stringList(first) ?? stringValue(first)?.match(/[^\s,]+/g) ?? [];
  const row = elementOf(walk.builder.siteAt(value.site).args?.[1]?.value ?? UNKNOWN);
  return names.map((name, position) => [name, names.length === 1 && !stringList(first) ? row : indexOf(row, position)]);
}

/** @param overrides whether a fixture asks for its own name, and so for the one further out */
function findFixture(walk: Walk, fixture: string, overrides: boolean): Expr {
  const { names, builder, owner } = walk;
  const name = FIXTURE_PREFIX + fixture;
  const classScope = owner.kind === "class" ? names.current : undefined;
  const self: Expr = { op: "self", class: builder.owner };
  const found: Extract<Expr, { op: "union" }> = { op: "union", of: [] };
  // Fixtures may be defined after the tests that use them.
  walk.atEnd.push(() => {
    const imported = names.module.bindings
      .get(fixture)
      ?.fixed.filter((each) => each.op === "ref" && walk.importedPaths.has(each.to));
    const inModule = overrides && !classScope ? undefined : names.module.bindings.get(name)?.fixed;
    const outside = inModule ?? (imported?.length && !overrides ? imported : [{ op: "global", name } as const]);
    const inClass = classScope && !overrides;
    if (inClass && classScope.bindings.has(name)) found.of = [member(self, name)];
    else found.of = inClass && owner.supertypes ? [member(self, name), ...outside] : outside;
  });
  return found;
}

/** The fixtures of the modules in `pytest_plugins` are seen as if they were imported here. */
export function notePlugins(walk: Walk, value: SyntaxNode | undefined): void {
  for (const specifier of stringList(value) ?? [stringValue(value)])
    if (specifier) walk.starImports.push({ op: "module", specifier });
}

/** The `conftest.py` files whose fixtures a file sees, nearest first. */
export function ambientFiles(name: string, file: string, project: ProjectView): string[] {
  if (!name.startsWith(FIXTURE_PREFIX)) return [];
  return foldersAbove(file)
    .map((folder) => inFolder(folder, "conftest.py"))
    .filter((path) => path !== file && project.hasFile(path));
}
