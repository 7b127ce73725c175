/** Vue's Options API, where `this` and the markup see the members of several objects as one. */
import { forEachExpr, member, ref, union } from "../../model/expressions";
import type { Expr, FileFacts } from "../../model/facts";
import type { FactBuilder } from "../support/fact-builder";
import { DEFAULT_EXPORT } from "../typescript/traits";
import { typeOf } from "../typescript/values";
import { pascalCase } from "./component-code";
import type { Component } from "./extract";

/** Returns the step that points each `this.name` to where the name is. */
export function readOptions(component: Component): ((facts: FileFacts) => void) | undefined {
  const { walk, root, index, props } = component;
  const { builder, names } = walk;
  const exported = names.sharedVariable(DEFAULT_EXPORT, names.module);
  const options = exported === undefined ? undefined : optionsIn(builder, names.lastAssigned(DEFAULT_EXPORT));
  if (exported !== undefined) builder.access("read", walk.useValue(DEFAULT_EXPORT), root);
  if (options === undefined) return undefined;
  const parts = new Map(builder.membersOf(options).map((each) => [each.name, each.index]));
  const valueOf = (name: string): Expr | undefined =>
    parts.has(name) ? builder.at(parts.get(name)!).values?.[0] : undefined;
  const objectOf = (name: string): number | undefined => objectIn(builder, valueOf(name));
  const membersOf = (name: string): ReturnType<FactBuilder["membersOf"]> => {
    const object = objectOf(name);
    return object === undefined ? [] : builder.membersOf(object);
  };

  const instance = new Map<string, Expr>();
  for (const group of ["props", "data", "computed", "methods", "setup"]) {
    for (const { name, index: declared } of membersOf(group)) {
      instance.set(name, member(ref(objectOf(group)!), name));
      if (group === "computed" && builder.at(declared).kind === "function") builder.at(declared).accessor = "get";
    }
  }
  if (objectOf("props") !== undefined) builder.at(props).type = typeOf(valueOf("props")!);
  if (objectOf("methods") !== undefined) builder.at(component.instance).supertypes = [typeOf(valueOf("methods")!)];
  const inherited = inheritedBy(valueOf("mixins"), valueOf("extends"));
  for (const [name, value] of instance) names.bind(name, value);
  for (const { name, index: declared } of membersOf("components"))
    component.offer(pascalCase(name), builder.at(declared).values?.[0] ?? ref(declared));

  // Vue calls the hooks, the watchers, and the two halves of a computed value that can be set.
  const holders = [...membersOf("watch"), ...membersOf("computed")].flatMap(
    ({ index: declared }) =>
      objectIn(builder, builder.at(declared).kind === "variable" ? builder.at(declared).values?.[0] : undefined) ?? [],
  );
  const hooks = [
    ...parts.values(),
    ...[...membersOf("watch"), ...holders.flatMap((each) => builder.membersOf(each))].map((each) => each.index),
  ];
  const receivers = new Set([options, ...holders, ...["computed", "methods", "watch"].map(objectOf)]);
  return (facts) => {
    for (const hook of hooks) {
      const { kind, symbol } = facts.declarations[hook]!;
      if (kind === "function" && symbol)
        facts.sites.push({
          kind: "implicit",
          owner: index,
          callee: ref(hook),
          line: symbol.line,
          column: symbol.column,
        });
    }
    forEachExpr(facts, (expr) => {
      if (expr.op !== "member" || expr.of.op !== "self" || !receivers.has(expr.of.class)) return;
      const own = instance.get(expr.name);
      if (own?.op === "member") expr.of = own.of;
      else if (inherited && !expr.name.startsWith("$")) expr.of = inherited;
    });
  };
}

/** `{…}`, or a call such as `defineComponent({…})`. */
function optionsIn(builder: FactBuilder, exported: Expr | undefined): number | undefined {
  return objectIn(builder, exported?.op === "result" ? builder.siteAt(exported.site).args?.[0]?.value : exported);
}

function objectIn(builder: FactBuilder, value: Expr | undefined): number | undefined {
  return value?.op === "ref" && builder.at(value.to).kind === "object" ? value.to : undefined;
}

/** The methods of its mixins and its base. */
function inheritedBy(mixins: Expr | undefined, base: Expr | undefined): Expr | undefined {
  const sources = [
    ...(mixins?.op === "collection" ? mixins.items.map(({ value }) => value) : []),
    ...(base ? [base] : []),
  ];
  return sources.length > 0 ? union(sources.map((source) => member(source, "methods"))) : undefined;
}
