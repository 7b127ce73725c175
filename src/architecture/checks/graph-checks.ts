import { createHash } from "node:crypto";
import type { Severity } from "../../config/settings";
import { counted } from "../../model/wording";
import { byComplexity, complexityBand } from "../complexity";
import { type CycleEdge, explainCycle, findCycles } from "../cycles/find-cycles";
import { findHubs } from "../hubs";
import { findLayerViolations, type LayerViolation } from "../layering";
import type { Project } from "../../graph/project";
import { configWarning, type Finding, importedNames, type Place, placeOf } from "./finding";

const MAX_LOOP_SHOWN = 12;

export function cycleFindings(project: Project): Finding[] {
  const settings = project.config.config.checks.cycles;
  const { cycles } = findCycles(project, {
    scope: settings.scope,
    provenance: settings.provenance,
    minSize: settings.min_size,
    includeTypeOnly: settings.include_type_only,
    includeDeferred: settings.include_deferred,
  });
  const [kind, member, verb] =
    settings.scope === "module" ? ["Import", "module", "imports"] : ["Call", "function", "calls"];
  const siteOf = ({ from, line, column = 0 }: CycleEdge): Place => {
    const symbol = project.graph.symbol(from)!;
    return placeOf(line === undefined ? symbol : { file: symbol.file, line, column });
  };
  return cycles.map((cycle): Finding => {
    const { members } = cycle;
    const { loop, breakAt } = explainCycle(cycle);
    const shown = loop.slice(0, MAX_LOOP_SHOWN);
    const route = [loop[0]!.from, ...shown.map((edge) => edge.to), ...(shown.length < loop.length ? ["…"] : [])];
    const others = breakAt.length === 1 ? "" : ` and ${counted(breakAt.length - 1, "other")}`;
    return {
      rule: "cycles",
      severity: settings.severity,
      ...siteOf(loop[0]!),
      message:
        `${kind} cycle of ${counted(members.length, member)}: ${route.join(" → ")}. ` +
        `Removing this edge${others} breaks it.`,
      related: shown.slice(1).map((edge) => ({ ...siteOf(edge), message: `${edge.from} ${verb} ${edge.to}` })),
      fingerprint: `cycle ${members[0]} ${createHash("sha256").update(members.join("\0")).digest("hex").slice(0, 12)}`,
      symbol: loop[0]!.from,
      members,
    };
  });
}

const VIOLATIONS = {
  import: { rule: "layering", verb: "imports" },
  call: { rule: "layering", verb: "calls" },
  possible_call: { rule: "layering-possible-call", verb: "may call" },
  runtime_only: { rule: "layering-runtime-only", verb: "was seen at run time to call" },
} as const;

export function layeringFindings(project: Project): Finding[] {
  const settings = project.config.config.checks.layering;
  const { violations, unmatched } = findLayerViolations(project, settings.layers, settings.edge_kind);
  const severityOf = ({ kind, site }: LayerViolation): Severity | undefined => {
    if (kind === "import" || kind === "call") return settings.severity;
    const levels = [site?.runtime && settings.runtime_only, kind === "possible_call" && settings.possible_calls];
    return (["error", "warning"] as const).find((level) => levels.includes(level));
  };

  const findings = unmatched.map(({ layerIndex, patternIndex, message }) =>
    configWarning(project.config, ["checks", "layering", "layers", layerIndex, "patterns", patternIndex], message),
  );
  if (settings.layers.length === 0) {
    findings.push(configWarning(project.config, ["checks", "layering"], "The layering check has no layers to check."));
  }
  for (const violation of violations) {
    const { kind, from, to, fromLayer, toLayer, line, column, site } = violation;
    const severity = severityOf(violation);
    if (!severity) continue;
    const { rule, verb } = VIOLATIONS[kind === "possible_call" && site?.runtime ? "runtime_only" : kind];
    const carried = site?.channel ? ` (${site.channel})` : "";
    findings.push({
      rule,
      severity,
      file: from.file,
      line,
      column,
      message: `Layer "${fromLayer}" must not use "${toLayer}", which is above it: ${from.id} ${verb} ${to.id}${carried}.`,
      related: [{ ...placeOf(to), message: `${to.id} is in layer "${toLayer}"` }],
      fingerprint: `${kind === "import" ? "import" : "call"} ${from.id} -> ${to.id}`,
      names:
        kind === "import"
          ? importedNames(
              project.graph.importsIn(from.file).filter((each) => each.line === line && each.target === to.file),
            )
          : undefined,
      symbol: kind === "import" ? from.id : to.id,
    });
  }
  return findings;
}

export function hubFindings(project: Project): Finding[] {
  const { kind, min_fanin: minFanIn, severity } = project.config.config.checks.hubs;
  return findHubs(project, { kind, minFanIn }).map(({ symbol, fanIn }) => ({
    rule: "hubs",
    severity,
    ...placeOf(symbol),
    message: `${symbol.id} is used by ${counted(fanIn, "symbol")}. From ${minFanIn} on, that makes a hub.`,
    related: [],
    fingerprint: `hub ${symbol.id}`,
    symbol: symbol.id,
  }));
}

export function complexityFindings(project: Project): Finding[] {
  const { max, severity } = project.config.config.checks.complexity;
  return byComplexity(project.graph.allSymbols())
    .filter((symbol) => symbol.complexity > max)
    .map((symbol) => ({
      rule: "complexity",
      severity,
      ...placeOf(symbol),
      message: `${symbol.qualifiedName} has a complexity of ${symbol.complexity} (${complexityBand(symbol.complexity)}). The limit is ${max}.`,
      related: [],
      fingerprint: `complexity ${symbol.id}`,
      symbol: symbol.id,
    }));
}
