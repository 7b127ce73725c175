/** Uses of a member that the receiver's types had before the change, and that the resolver now finds on none of them. */
import { isMigration } from "../frameworks/registry";
import { withoutRoles } from "../graph/symbol-search";
import { isData } from "../graph/unsure/names";
import { groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import type { Miss, MissDoubt } from "../model/usages";
import type { GraphReader } from "../store/graph-reader";
import { type Change, DYNAMIC_DOUBT } from "./change";
import { breakage, type FindingEvidence, type GraphFinding } from "./finding";

const DOUBTS: Record<MissDoubt, string> = {
  open: "the type has members from outside the project too",
  unchecked: "a name too many may be ignored here",
  unsettled: "the receiver may be of another class",
};
const VERBS: Partial<Record<Miss["kind"], string>> = {
  call: "called",
  write: "set",
  keyword: "passed",
  string: "named",
};

interface Loss {
  member: GraphSymbol;
  /** The members that its file has gained. */
  gained: GraphSymbol[];
}

export async function lostMembers(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  for (const [name, losses] of groupBy(lossesOf(change), ({ member }) => member.name)) {
    const misses = change.after.graph.missesNamed(name).filter(({ from }) => !isMigration(fileOfSymbol(from)));
    if (misses.length === 0) continue;
    const earlier = change.before.graph.missesNamed(name).filter(({ kind }) => kind !== "definition");
    const missedBefore = new Set(earlier.map(({ from, owners }) => `${change.idAfter(from)} ${owners.join()}`));
    const fresh = misses.filter(
      ({ kind, from, owners }) => kind !== "definition" && !missedBefore.has(`${from} ${owners.join()}`),
    );
    const claimed = new Set<Miss>();
    for (const loss of losses) {
      const users = usersOf(change, loss.member);
      const owner = change.idAfter(loss.member.parent!);
      for (const miss of fresh) {
        const isCertain = users.get(miss.from) === true || (miss.owners.includes(owner) && isDirectMember(loss.member));
        if (claimed.has(miss) || (!isCertain && !users.has(miss.from))) continue;
        claimed.add(miss);
        const finding = await judge(change, loss, miss, misses, isCertain);
        if (finding) findings.push(finding);
      }
    }
  }
  return findings;
}

function dottedName({ path, qualifiedName }: GraphSymbol): string {
  return withoutRoles(path ?? qualifiedName);
}

function isDirectMember(member: GraphSymbol): boolean {
  return withoutRoles(member.id) === `${withoutRoles(member.parent!)}.${member.name}` && member.path === undefined;
}

/** An id may pass to a namesake, so members are counted by what they are called. */
function lossesOf(change: Change): Loss[] {
  const membersIn = (graph: GraphReader, path: string): Map<string, GraphSymbol[]> =>
    groupBy(
      [
        ...graph
          .symbolsIn(path)
          .filter(({ kind, parent }) => kind === "method" || (kind === "variable" && parent !== path)),
        ...graph.fieldsIn(path),
      ],
      (member) => `${member.kind === "method" ? "" : member.kind} ${dottedName(member)}`,
    );
  return change.files.flatMap(({ path, oldPath = path }) => {
    if (change.sharesPackages(path)) return [];
    const [had, has] = [membersIn(change.before.graph, oldPath), membersIn(change.after.graph, path)];
    const gained = [...has].flatMap(([key, members]) => (had.has(key) ? [] : members));
    return [...had]
      .flatMap(([key, members]) => (members.length > (has.get(key)?.length ?? 0) ? members : []))
      .map((member) => ({ member, gained }));
  });
}

/** By their ids after the change, each with whether it certainly used the member. */
function usersOf(change: Change, { id }: GraphSymbol): Map<string, boolean> {
  const { graph } = change.before;
  const edges = graph.edgesTo(id).filter(({ evidence, channel }) => evidence !== "guess" && !channel);
  const users = new Map<string, boolean>();
  for (const { from, evidence } of [...graph.usagesOf(id), ...edges])
    users.set(change.idAfter(from), evidence === "exact" || users.get(change.idAfter(from)) === true);
  return users;
}

async function judge(
  change: Change,
  loss: Loss,
  miss: Miss,
  namesakes: readonly Miss[],
  isCertain: boolean,
): Promise<GraphFinding | undefined> {
  const { member } = loss;
  const { kind, from, line, name } = miss;
  const view = await change.after.viewOf(from);
  const isCompiled = view.rules?.checksArguments === "compile";
  // Where no compiler objects, an assignment creates the member.
  if ((kind === "write" && !isCompiled && !miss.isModel) || view.rules?.isUniversalMember?.(name)) return undefined;
  const home = change.idAfter(member.file);
  const isKnownToLack = miss.doubt === "open" && (await outsideLacks(change, member));
  const doubt =
    (miss.doubt && !isKnownToLack ? DOUBTS[miss.doubt] : isCertain ? undefined : DOUBTS.unsettled) ??
    (isCompiled ? undefined : await whyMade(change, miss, namesakes)) ??
    ((await change.definesDynamically(home)) ? DYNAMIC_DOUBT : await change.whyUnreadable(member.file)) ??
    view.doubtAt(line, name);
  const { fate, evidence } = fateOf(change, loss);
  const message = `\`${member.path ?? member.qualifiedName}\` ${fate}, but is still ${VERBS[kind] ?? "used"} here.`;
  return breakage("removed_symbol", { file: view.file, line, message, evidence }, doubt);
}

/** Whether all that the member's type takes from outside the project is known, and has no such name. */
async function outsideLacks({ after }: Change, member: GraphSymbol): Promise<boolean> {
  const owner = isDirectMember(member) ? after.graph.symbol(member.parent!) : undefined;
  return owner !== undefined && (await after.viewOf(owner.id)).outsideTypesLack(owner, member.name);
}

/** Why running code may make the member all the same. */
async function whyMade(change: Change, miss: Miss, namesakes: readonly Miss[]): Promise<string | undefined> {
  const isNew = ({ from, line }: Miss): boolean => change.isChangedLine(fileOfSymbol(from), line);
  const maker = namesakes.find((other) =>
    other.kind === "definition"
      ? miss.isModel
      : other.kind === "write" &&
        other.owners.some((each) => miss.owners.includes(each)) &&
        (!miss.isModel || isNew(other)),
  );
  if (maker) return `${fileOfSymbol(maker.from)}:${maker.line} gives it a value`;
  for (const { path } of change.files) {
    const stores = (await change.after.view(path))?.facts.stores ?? [];
    const store = stores.find(({ name, at }) => name === miss.name && at && change.isChangedLine(path, at.line));
    if (store) return `${path}:${store.at!.line} gives it a value`;
  }
  return undefined;
}

function fateOf(change: Change, { member, gained }: Loss): { fate: string; evidence: FindingEvidence[] } {
  const { id, file, line } = member;
  const evidence: FindingEvidence[] = [{ file, line, note: `${id} was defined here`, before: true }];
  const successor = gained.find((each) => dottedName(each) === dottedName(member));
  if (successor) return { fate: `is ${isData(successor) ? "no longer stored" : "a method now"}`, evidence };
  if (member.kind !== "field" && member.path === undefined) return change.fateOf(member);
  const shapeOf = (each: GraphSymbol): string =>
    `${dottedName(each).slice(0, -each.name.length)} ${each.signature?.replace(each.name, "").replace(`: ${member.name}`, "")}`;
  const [next, ...rivals] = gained.filter((each) => shapeOf(each) === shapeOf(member));
  if (!next || rivals.length > 0) return { fate: "was removed", evidence };
  evidence.push({ file: next.file, line: next.line, note: `now ${next.id}` });
  return { fate: `was renamed to \`${next.name}\``, evidence };
}
