import type { Expr, TypeExpr } from "../../model/facts";
import type { Scope } from "../support/scopes";
import type { SyntaxNode } from "../support/syntax-tree";
import { bindRequired } from "./commonjs";
import { docOf } from "./docs";
import { docTypesOf } from "./jsdoc-types";
import { destructure } from "./patterns";
import { holderOf } from "./prototypes";
import { argumentsOfCallTo, assignedValue, isFunctionExpression, unwrap, wholeStatement } from "./syntax";
import { annotation } from "./types";
import type { Naming, Walk } from "./walk";

/** Well-known callees that take a function and give back something else. */
const GIVES_NO_FUNCTION = new Set(
  `map flatMap filter reduce reduceRight find findLast findIndex some every sort toSorted forEach from groupBy replace
  replaceAll then catch finally setTimeout setInterval setImmediate createServer listen on once subscribe pipe gen sync
  suspend effect scoped computed watch refine transform`.split(/\s+/),
);
/** Wrappers of the same name that are called bare, as lodash's `once(f)`. */
const WRAPS_WHEN_BARE = new Set(["once"]);

export function walkVariables(walk: Walk, statement: SyntaxNode): void {
  const scope = scopeOfKeyword(walk, statement.type === "variable_declaration" ? "var" : "let");
  const declarators = statement.children;
  for (const declarator of declarators) {
    const [target, value] = [declarator.field("name"), declarator.field("value")];
    if (!target) walk.visit(declarator);
    if (!target || (value && bindRequired(walk, target, value, scope))) continue;
    const nodes = [declarators.length === 1 ? wholeStatement(statement) : declarator];
    const readType = (): TypeExpr | undefined => annotation(walk, declarator) ?? docTypesOf(walk, nodes)?.type;
    const memberOf = walk.containerOf(scope);
    const signature = (name: string): string =>
      `${statement.allChildren[0]!.text} ${name}${target.type === "identifier" ? (declarator.field("type")?.text ?? "") : ""}`;
    if (target.type === "identifier") {
      const naming: Naming = { name: target.text, at: target, nodes, kind: "function", memberOf };
      defineVariable(walk, naming, value, scope, readType, signature);
      continue;
    }
    const type = readType();
    const whole = walk.hold(walk.visit(value, { expected: type }), type);
    if (memberOf === undefined) bindLocals(walk, target, whole, scope);
    else {
      destructure(walk, target, whole, (at, part) => {
        sharedVariable(walk, { name: at.text, at, nodes: [at], kind: "variable", memberOf }, scope, signature(at.text));
        walk.names.assign(at.text, part);
      });
    }
  }
}

export function scopeOfKeyword({ names, container, frame }: Walk, keyword: string): Scope {
  return keyword !== "var" ? names.current : frame ? names.current.frame! : container.scope;
}

export function bindLocals(walk: Walk, pattern: SyntaxNode | undefined, value: Expr, scope: Scope): void {
  destructure(walk, pattern, value, ({ text }, part) => {
    walk.names.bindLocal(text, undefined, scope);
    walk.names.assign(text, part);
  });
}

/**
 * Binds a name to its initialiser. A function or class written there is itself the declaration of that name.
 * @param readType reads the annotation, within the symbol that it belongs to where there is one
 */
export function defineVariable(
  walk: Walk,
  naming: Naming,
  value: SyntaxNode | undefined,
  scope: Scope,
  readType: () => TypeExpr | undefined,
  signature: (name: string) => string,
): void {
  const { builder, names } = walk;
  const { name } = naming;
  const core = value && assignedValue(value);
  if (core && (isFunctionExpression(core) || core.type === "class")) {
    const defined = walk.visit(value, { naming, expected: readType() });
    if (defined.op !== "ref") return;
    walk.bind(name, defined, scope);
    walk.setHolder(name, { declaration: defined.to, isStatic: builder.at(defined.to).kind === "class" }, scope);
    return;
  }
  let variable: number | undefined;
  let type: TypeExpr | undefined;
  let owner = builder.owner;
  if (naming.memberOf === undefined) names.bindLocal(name, (type = readType()), scope);
  else {
    const isWrapper = core !== undefined && /[a-z]/.test(name) && wrapsFunction(core);
    variable = sharedVariable(walk, { ...naming, kind: isWrapper ? "function" : "variable" }, scope, signature(name));
    type = builder.at(variable).type ??= builder.inside(variable, readType);
    if (isWrapper || (core && isObjectLiteral(core))) owner = variable;
  }
  const assigned = value && builder.inside(owner, () => walk.visit(value, { expected: type, ownsKeys: !type }));
  if (assigned) names.assign(name, assigned);
  const declaration = assigned?.op === "ref" && builder.at(assigned.to).kind === "object" ? assigned.to : variable;
  const holder = (core && holderOf(walk, core)) ?? (declaration === undefined ? undefined : { declaration });
  if (holder) walk.setHolder(name, holder, scope);
}

function sharedVariable(walk: Walk, naming: Naming, scope: Scope, signature: string): number {
  const { name, at, nodes, kind = "variable" } = naming;
  const existing = walk.names.sharedVariable(name, scope);
  if (existing !== undefined) return existing;
  const index = walk.declare({ kind: "variable", name }, naming.memberOf);
  walk.names.bindShared(name, index, scope);
  walk.show(index, { kind, at, nodes, signature, doc: docOf(nodes) });
  return index;
}

function isObjectLiteral(node: SyntaxNode): boolean {
  const frozen = argumentsOfCallTo(node, "Object.freeze")?.[0];
  return (frozen ? unwrap(frozen) : node).type === "object" || argumentsOfCallTo(node, "Object.create") !== undefined;
}

/** Whether this is `memo(() => …)` or the like: a call that takes a function and plausibly gives one. */
function wrapsFunction(node: SyntaxNode): boolean {
  for (let call: SyntaxNode | undefined = node; call?.type === "call_expression";) {
    const callee = call.field("function");
    const name = (callee?.field("property") ?? callee)?.text ?? "";
    if (GIVES_NO_FUNCTION.has(name) && !(callee?.type === "identifier" && WRAPS_WHEN_BARE.has(name))) return false;
    const args: SyntaxNode[] = call.field("arguments")?.children.map(unwrap) ?? [];
    if (args.some(isFunctionExpression)) return true;
    call = args[0];
  }
  return false;
}
