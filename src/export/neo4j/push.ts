import { cutWarnings, historyOf } from "../../history/project-history";
import { projectName } from "../../graph/overview";
import type { Project } from "../../graph/project";
import { CallweaveError, throwIfCancelled } from "../../model/errors";
import type { TaskOptions } from "../../model/progress";
import { digestOf, keyOf, projectNodes, type PushedNode } from "./project-nodes";
import { withSession } from "./server";
import { ServerProject, type StoredNode } from "./server-project";

/** Nodes or relationships in one transaction: few enough for a server with little memory. */
const BATCH_SIZE = 5000;
/** A node that is deleted takes all its relationships with it. */
const WEIGHT_OF_REMOVAL = 10;

export interface PushOptions extends TaskOptions {
  /** Goes ahead though the server's project of this name looks like another one. */
  replace?: boolean;
  batchSize?: number;
}

export interface PushSummary {
  project: string;
  nodes: number;
  relationships: number;
  sent: { nodes: number; relationships: number };
  removed: number;
  /** The projects that it imports from, or that import from it. */
  linked: string[];
  warnings: string[];
}

/**
 * Makes the server's copy equal to the graph. The server alone knows what it holds: each node carries a digest, which is
 * written last, so whatever a broken push left half done differs at the next one.
 */
export function pushProject(project: Project, options: PushOptions = {}): Promise<PushSummary> {
  return withSession("WRITE", async (session) => {
    const history = await historyOf(project, "symbols", options);
    const nodes = projectNodes(project, history).map((node) => ({ ...node, digest: digestOf(node) }));
    const server = new ServerProject(session, projectName(project));
    options.onProgress?.({ phase: "Comparing with the server" });
    if (!options.replace) requireSameProject(server.name, nodes, await server.read(["File", "Commit"]));
    await server.claim();
    const stored = await server.read();

    const changed = nodes.filter((node) => stored.get(keyOf(node))?.digest !== node.digest);
    for (const node of nodes) stored.delete(keyOf(node));
    await inBatches(
      "Sending nodes",
      changed,
      () => 1,
      (batch) => server.writeProperties(batch),
      options,
    );
    const weightOf = ({ outgoing }: PushedNode): number => 1 + outgoing.length;
    await inBatches("Connecting nodes", changed, weightOf, (batch) => server.writeRelationships(batch), options);
    await removeAll(server, [...stored.values()], options);

    const relationshipsOf = (some: PushedNode[]): number =>
      some.reduce((sum, { outgoing }) => sum + outgoing.length, 0);
    return {
      ...{ project: server.name, nodes: nodes.length, relationships: relationshipsOf(nodes) },
      sent: { nodes: changed.length, relationships: relationshipsOf(changed) },
      removed: stored.size,
      linked: await server.finish(),
      warnings: [...history.warnings, ...cutWarnings(history)],
    };
  });
}

/** Deletes all that was pushed under the name, and returns how many nodes that was. */
export function removeProject(name: string, options: TaskOptions = {}): Promise<number> {
  return withSession("WRITE", async (session) => {
    const server = new ServerProject(session, name);
    await server.claim();
    const stored = await server.read();
    await removeAll(server, [...stored.values()], options);
    await server.forget();
    return stored.size;
  });
}

function removeAll(server: ServerProject, nodes: StoredNode[], options: PushOptions): Promise<void> {
  return inBatches(
    "Removing nodes",
    nodes,
    () => WEIGHT_OF_REMOVAL,
    (batch) => server.remove(batch),
    options,
  );
}

/** A name defaults to the folder's, and two repositories called `api` must not wipe each other out. */
function requireSameProject(name: string, nodes: PushedNode[], stored: Map<string, StoredNode>): void {
  const shared = nodes.filter((node) => stored.has(keyOf(node)));
  const count = (some: { label: string }[], wanted: string): number =>
    some.filter(({ label }) => label === wanted).length;
  if (count(shared, "Commit") > 0 || 2 * count(shared, "File") >= count([...stored.values()], "File")) return;
  throw new CallweaveError(
    "INVALID_CONFIG",
    `The server's "${name}" looks like another project: it shares no commit and few files with this one. ` +
      "Give this one another name under [project] in .callweave.toml, or overwrite that one with --replace.",
  );
}

async function inBatches<Item>(
  phase: string,
  items: Item[],
  weightOf: (item: Item) => number,
  send: (batch: Item[]) => Promise<void>,
  { signal, onProgress, batchSize = BATCH_SIZE }: PushOptions,
): Promise<void> {
  for (let done = 0; done < items.length;) {
    onProgress?.({ phase, done, total: items.length });
    throwIfCancelled(signal);
    const start = done;
    for (let weight = 0; done < items.length && weight < batchSize;) weight += weightOf(items[done++]!);
    await send(items.slice(start, done));
  }
}
