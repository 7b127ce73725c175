import type { Rule } from "../../config/rules";
import type { Project } from "../../graph/project";
import { compareText } from "../../model/collections";
import type { ImportEdge } from "../../model/graph";
import { type CallBreach, type ImportBreach, judgeRule, sourcesOf } from "../rules/breaches";
import { configWarning, type Finding, importedNames, placeOf } from "./finding";

export function ruleFindings(project: Project): Finding[] {
  const { config } = project;
  const sources = sourcesOf(project);
  return config.config.checks.rules.flatMap((rule, index) => {
    const { unmatched, idleExceptions, imports, calls } = judgeRule(project, rule, sources);
    const at = ["checks", "rules", index];
    const breaches = [
      ...imports.map((breach) => importFinding(rule, breach)),
      ...calls.flatMap((breach) => callFinding(project, rule, breach) ?? []),
    ];
    return [
      ...unmatched.map(({ key, pattern }) =>
        configWarning(
          config,
          [...at, ...key],
          `The pattern "${pattern}" of rule "${rule.name}" matches no indexed file.`,
        ),
      ),
      ...idleExceptions.map((place) =>
        configWarning(
          config,
          [...at, "except", place],
          `The exception "${rule.except[place]}" of rule "${rule.name}" no longer matches. Remove it.`,
        ),
      ),
      ...breaches.sort((a, b) => compareText(a.file, b.file) || a.line - b.line),
    ];
  });
}

function fingerprintOf({ name }: Rule, from: string, to: string): string {
  return `rule:${name.replace(/[\s%]/g, encodeURIComponent)} ${from} -> ${to}`;
}

function importFinding(rule: Rule, { reason, statement, onward }: ImportBreach): Finding {
  const first = statement[0]!;
  const imported = ({ target, specifier }: ImportEdge): string => target ?? specifier;
  const chain = [first.file, ...[first, ...onward].map(imported)];
  return {
    rule: "rules",
    severity: rule.severity,
    ...placeOf(first),
    message: `Rule "${rule.name}" is broken, since ${reason}: ${chain.join(" → ")}.`,
    related: onward.map((edge) => ({ ...placeOf(edge), message: `${edge.file} imports ${imported(edge)}` })),
    fingerprint: fingerprintOf(rule, first.file, imported(first)),
    names: importedNames(statement),
    symbol: first.file,
  };
}

function callFinding({ graph }: Project, rule: Rule, { reason, from, to, site }: CallBreach): Finding | undefined {
  const isCertain = site.evidence === "exact" || site.channel !== undefined;
  const severity = isCertain ? rule.severity : rule.runtime_only;
  if (severity === "off") return undefined;
  const caller = graph.symbol(from)!;
  return {
    rule: isCertain ? "rules" : "rules-runtime-only",
    severity,
    ...placeOf({ file: caller.file, line: site.line ?? caller.line, column: site.column ?? 0 }),
    message: `Rule "${rule.name}" is broken, since ${reason}: ${from} ${isCertain ? "calls" : "was seen at run time to call"} ${to}.`,
    related: [{ ...placeOf(graph.symbol(to)!), message: `${to} is defined here` }],
    fingerprint: fingerprintOf(rule, from, to),
    symbol: to,
  };
}
