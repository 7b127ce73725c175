import type { SyntaxNode } from "../support/syntax-tree";
import { oneLine, stringValue, wholeStatement } from "./syntax";
import type { Naming } from "./walk";

const TESTS = new Set(["it", "test", "specify"]);
const GROUPS = new Set(["describe", "suite", "context"]);
/** Playwright and node:test keep these under `test`. */
const NO_TESTS = new Set([...GROUPS, "step", "before", "after", "beforeAll", "afterAll", "beforeEach", "afterEach"]);
const MAX_MODIFIERS = 5;
const TEST_FILE =
  /(?:^|\/)(?:__tests__|__mocks__|tests?|specs?|e2e)\/|(?:^|[/._-])(?:test|spec)\.[cm]?[jt]sx?$|\.(?:test-d|cy)\.[jt]sx?$/;

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}

/** The name of the callback in `it("title", …)`, `describe.each(rows)("title", …)` and their like. */
export function testNaming(call: SyntaxNode, callee: SyntaxNode): Naming | undefined {
  const at = call.field("arguments")?.firstChild;
  if (at?.type !== "string" && at?.type !== "template_string") return undefined;
  let isTest = true;
  let root: SyntaxNode | undefined = callee;
  for (
    let count = 0;
    count < MAX_MODIFIERS && (root?.type === "member_expression" || root?.type === "call_expression");
    count++
  ) {
    if (NO_TESTS.has(root.field("property")?.text ?? "")) isTest = false;
    root = root.firstChild;
  }
  const runner = root?.type === "identifier" ? root.text : "";
  // A variable named `context` or `suite` is common outside tests, and has methods that take a string and a function.
  if (!TESTS.has(runner) && !(GROUPS.has(runner) && (runner === "describe" || root?.row === callee.row)))
    return undefined;
  const name = oneLine(stringValue(at) ?? at.text.slice(1, -1)) || runner;
  return { name, at, nodes: [wholeStatement(call)], kind: "function", isTest: isTest && TESTS.has(runner) };
}
