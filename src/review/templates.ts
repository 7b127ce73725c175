/** What a change breaks in templates and markup, where no import or declared type ties a use to what it means. */
import { isTemplate } from "../languages/registry";
import { mayBeOfLibrary, partsOfTemplateKey } from "../languages/template-keys";
import type { Site } from "../model/facts";
import type { GraphSymbol, StaticEdge } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import { isComponent } from "../model/symbols";
import { type Change, DYNAMIC_DOUBT } from "./change";
import { breakage, type GraphFinding } from "./finding";
import type { SourceView } from "./source-view";

export function describeTemplateKey(key: string): string {
  const { kind = "template", name } = partsOfTemplateKey(key);
  return `The ${kind} \`${name}\``;
}

/** Why something unseen may provide a key that the project no longer does. */
export function doubtOfTemplate(key: string, { files }: Change): string | undefined {
  const { kind, name } = partsOfTemplateKey(key);
  if (kind !== undefined) return undefined;
  if (mayBeOfLibrary(name)) return "a library may have a template of that name";
  const stem = name
    .split(/[./]/)
    .filter((part) => !/^(?:html?|txt)$/.test(part))
    .at(-1)!;
  const standIn = files.find(
    ({ path, status }) =>
      status !== "deleted" &&
      !isTemplate(path) &&
      `/${path}`.includes(`/${name.includes("/") ? name : stem}`) &&
      status !== "modified",
  );
  return standIn && `${standIn.path} may stand in for it`;
}

/** The members that a template names, and the components that markup uses without an import, which are gone. */
export async function lostInMarkup(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  for (const symbol of change.gone) {
    for (const edge of change.before.graph.edgesTo(symbol.id)) {
      const file = fileOfSymbol(edge.from);
      const mayBeTag = edge.kind === "calls" && isComponent(symbol);
      if (edge.evidence === "guess" || (edge.channel !== "template" && !mayBeTag)) continue;
      const [old, view] = [await change.before.view(file), await change.after.view(change.idAfter(file))];
      const site = old && view && stillThere(change, edge, old, view);
      if (!site) continue;
      const { fate, evidence } = change.fateOf(symbol);
      const message = `\`${symbol.name}\` ${fate}, but is still used here.`;
      const doubt = mayBeTag ? undefined : await doubtOfMember(change, symbol, edge);
      findings.push(breakage("removed_symbol", { file: view.file, line: site.line, message, evidence }, doubt));
    }
  }
  return findings;
}

/** The same use after the change, if it now leads nowhere. */
function stillThere({ before, after }: Change, edge: StaticEdge, old: SourceView, view: SourceView): Site | undefined {
  const spelledAt = ({ callee, inTemplate, name }: Site): string | undefined =>
    inTemplate ? (callee.op === "member" ? callee.name : name) : callee.op === "global" ? callee.name : undefined;
  const was = old.facts.sites.find((site) => site.line === edge.line && site.column === edge.column && spelledAt(site));
  if (!was) return undefined;
  const line = before.project.readSource(old.file).split("\n")[was.line - 1]!.trim();
  const lines = after.project.readSource(view.file).split("\n");
  const site = view.facts.sites.find(
    (each) => spelledAt(each) === spelledAt(was) && lines[each.line - 1]!.trim() === line,
  );
  const isSettled = ({ to, line: at, column }: StaticEdge): boolean =>
    (at === site!.line && column === site!.column) || view.graph.symbol(to)!.name === spelledAt(was);
  return site && !view.graph.edgesFrom(view.symbolAround(site.owner)).some(isSettled) ? site : undefined;
}

async function doubtOfMember(change: Change, symbol: GraphSymbol, edge: StaticEdge): Promise<string | undefined> {
  const { name, file, parent = "" } = symbol;
  const owner = change.after.graph.symbol(change.idAfter(parent));
  if (!owner) return "what the template is given now is not known";
  if (await change.definesDynamically(file)) return DYNAMIC_DOUBT;
  const givesIt = new RegExp(
    `(?:\\.|[(,]\\s*)${name.replace(/\W/g, "\\$&")}\\s*=(?!=)|["']${name.replace(/\W/g, "\\$&")}["']\\s*:`,
  );
  const giver = change.files.find(({ path, before = "", after = "" }) => {
    const known = new Set(before.split("\n"));
    return !isTemplate(path) && after.split("\n").some((line) => !known.has(line) && givesIt.test(line));
  });
  if (giver) return `${giver.path} may give it the name in another way`;
  const isOnlyTarget = change.before.graph
    .edgesFrom(edge.from)
    .every(
      (each) =>
        each.to === edge.to ||
        each.line !== edge.line ||
        each.column !== edge.column ||
        each.evidence === "guess" ||
        change.before.graph.symbol(each.to)!.parent === parent,
    );
  return isOnlyTarget ? undefined : "it may be given other objects too";
}
