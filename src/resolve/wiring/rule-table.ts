import type { Framework } from "../../frameworks/framework";
import { alternativesOf, matches } from "../../frameworks/support/patterns";
import { appendTo } from "../../model/collections";
import type { Expr, FileFacts } from "../../model/facts";

export interface Rule<Apply> {
  framework: Framework;
  pattern: string;
  apply: Apply;
}

/** Starts a pattern that fits by its spelling alone. */
export const ANY_CALLEE = "<any>";

/** What the rules for calling a call's result are listed under, since a variable of any name may hold that. */
const ANY_VARIABLE = "()";

const MAX_PATHS_KEPT = 5000;

/** Rules by the last name of their patterns, so that only the few sites which spell one are read at all. */
export class RuleTable<Apply> {
  readonly all: Rule<Apply>[];
  private readonly byPath = new Map<string, Rule<Apply> | undefined>();
  private readonly hasGeneralRules: boolean;
  private readonly byName = new Map<string, Rule<Apply>[]>();

  constructor(frameworks: readonly Framework[], rulesOf: (framework: Framework) => Record<string, Apply> | undefined) {
    this.all = frameworks.flatMap((framework) =>
      Object.entries(rulesOf(framework) ?? {}).map(([pattern, apply]) => ({ framework, pattern, apply })),
    );
    for (const rule of this.all)
      for (const name of new Set(alternativesOf(rule.pattern).map(listedName))) appendTo(this.byName, name, rule);
    this.hasGeneralRules = [...this.byName.keys()].some((name) => name === ANY_VARIABLE || name.endsWith(".*"));
  }

  firstFitting(path: string): Rule<Apply> | undefined {
    if (this.byPath.size > MAX_PATHS_KEPT) this.byPath.clear();
    if (!this.byPath.has(path))
      this.byPath.set(
        path,
        this.all.find(({ pattern }) => matches(pattern, path)),
      );
    return this.byPath.get(path);
  }

  /** The rules that the expression could fit, going by its spelling. */
  candidates(expr: Expr, facts: FileFacts): Rule<Apply>[] | undefined {
    if (this.all.length === 0) return undefined;
    const name = spelledAs(expr, facts);
    const own = name === undefined ? undefined : this.byName.get(name);
    const general = this.hasGeneralRules ? this.byName.get(generalName(expr, facts)) : undefined;
    return own && general ? [...new Set([...own, ...general])] : (own ?? general);
  }
}

function listedName(pattern: string): string {
  if (pattern.endsWith("()")) return ANY_VARIABLE;
  return pattern
    .split(".")
    .slice(pattern.endsWith(".*") ? -2 : -1)
    .join(".");
}

/** An import counts under the name that its module knows it by. */
function spelledAs(expr: Expr, facts: FileFacts): string | undefined {
  if (expr.op === "member" || expr.op === "global") return expr.name;
  if (expr.op === "union") return expr.of[0] && spelledAs(expr.of[0], facts);
  if (expr.op !== "ref") return undefined;
  const { kind, name, values } = facts.declarations[expr.to]!;
  // What is destructured is held in a variable with no name.
  if (name === "" && values?.[0]?.op === "member") return values[0].name;
  const source = kind === "import" ? values?.[0] : undefined;
  if (source?.op === "module") return source.specifier.split(".").at(-1);
  if (source?.op !== "member") return name;
  return source.name === "default" && source.of.op === "module" ? source.of.specifier : source.name;
}

function generalName(expr: Expr, facts: FileFacts): string {
  return expr.op === "member" ? `${spelledAs(expr.of, facts)}.*` : mayHoldResult(expr, facts) ? ANY_VARIABLE : "";
}

function mayHoldResult(expr: Expr, facts: FileFacts): boolean {
  const kind = expr.op === "ref" ? facts.declarations[expr.to]!.kind : undefined;
  return expr.op === "result" || kind === "variable" || kind === "import";
}
