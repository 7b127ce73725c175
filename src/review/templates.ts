/** What a change breaks in templates and markup, where no import or declared type ties a use to what it means. */
import { isManifest, isTemplate } from "../languages/registry";
import { mayBeOfLibrary, partsOfTemplateKey } from "../languages/template-keys";
import type { Site } from "../model/facts";
import type { GraphSymbol, StaticEdge } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import { isComponent } from "../model/symbols";
import type { Change } from "./change";
import { breakage, type GraphFinding } from "./finding";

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

/** The components and props that markup still uses and that are gone. `lostMembers` judges the members that it names. */
export async function lostInMarkup(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  for (const symbol of change.gone.filter(isComponent))
    for (const edge of change.before.graph.edgesTo(symbol.id, "calls"))
      findings.push(...(await lostTag(change, symbol, edge)));
  for (const { path } of change.files) findings.push(...(await lostProps(change, path)));
  return findings;
}

/** A tag that no import accounts for, and that leads nowhere now. */
async function lostTag(change: Change, component: GraphSymbol, edge: StaticEdge): Promise<GraphFinding[]> {
  const file = fileOfSymbol(edge.from);
  const [old, view] = [await change.before.view(file), await change.after.view(change.idAfter(file))];
  const tagOf = ({ callee }: Site): string | undefined => (callee.op === "global" ? callee.name : undefined);
  const tag = old?.sitesAt(edge).map(tagOf).find(Boolean);
  const site = tag === undefined ? undefined : view?.facts.sites.find((each) => tagOf(each) === tag);
  if (!view || !site || view.edgesAt(site).length > 0) return [];
  const { fate, evidence } = change.fateOf(component);
  const message = `\`${component.name}\` ${fate}, but is still used here.`;
  // A library's component, or another folder of the project's own, is brought in by a manifest or a script.
  const setUp = change.files.find(({ path }) => isManifest(path) || /(?:^|\/)\w+\.config\.\w+$/.test(path));
  const doubt = setUp ? `${setUp.path} may provide it now` : view.doubtAt(site.line);
  return [breakage("removed_symbol", { file: view.file, line: site.line, message, evidence }, doubt)];
}

/** Markup reads a prop by its bare name, which means nothing once the component no longer declares it. */
async function lostProps(change: Change, path: string): Promise<GraphFinding[]> {
  const earlier = change.pathBefore(path);
  if (!change.before.graph.symbolsIn(earlier).some(isComponent)) return [];
  const [old, view] = [await change.before.view(earlier), await change.after.view(path)];
  const known = new Set(old?.facts.sites.flatMap(({ callee }) => (callee.op === "global" ? callee.name : [])));
  const props = new Map(change.before.graph.fieldsIn(earlier).map((field) => [field.name, field]));
  return (view?.facts.sites ?? []).flatMap((site) => {
    const prop = site.callee.op === "global" && !known.has(site.callee.name) ? props.get(site.callee.name) : undefined;
    if (!prop || change.isChangedLine(path, site.line) || view!.edgesAt(site).length > 0) return [];
    if (change.gone.some(({ file, qualifiedName }) => file === earlier && qualifiedName === prop.name)) return [];
    const evidence = [{ file: earlier, line: prop.line, note: `${prop.id} was defined here`, before: true as const }];
    const message = `The prop \`${prop.name}\` is no longer declared, but is still used here.`;
    const isStillThere = change.after.graph.fieldsIn(path).some(({ name }) => name === prop.name);
    const doubt = view!.doubtAt(site.line);
    return isStillThere ? [] : breakage("removed_symbol", { file: path, line: site.line, message, evidence }, doubt);
  });
}
