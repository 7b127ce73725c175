import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import type { Session } from "neo4j-driver-lite";
import { CallweaveError, messageOf } from "../../model/errors";
import { shortened } from "../../model/wording";
import { assetPath, buildInfo } from "../../platform/assets";
import type * as Driver from "./neo4j-driver.entry";

const SCHEME = /^(bolt|neo4j)(\+s|\+ssc)?:$/;
const DEFAULT_PORT = 7687;
const CONNECT_TIMEOUT_MS = 10_000;
/** Long enough to outlast a deadlock with another push, or a cluster's change of leader. */
const RETRY_MS = 15_000;

/** Only the environment names a server: a repository's files never do. */
export function isNeo4jConfigured(): boolean {
  return Boolean(process.env.NEO4J_URI);
}

/** The server's address, which is safe to show. */
export function neo4jAddress(): string {
  const address = process.env.NEO4J_URI?.trim();
  const refuse = (message: string): CallweaveError => new CallweaveError("ENVIRONMENT", message);
  if (!address) throw refuse("No Neo4j server is configured. Set NEO4J_URI, NEO4J_USER and NEO4J_PASSWORD.");
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.hostname || !SCHEME.test(url.protocol)) {
    throw refuse("NEO4J_URI must be an address such as neo4j://HOST:7687, neo4j+s://HOST or bolt://HOST:7687.");
  }
  if (address.includes("@")) throw refuse("NEO4J_URI must not hold a login. Use NEO4J_USER and NEO4J_PASSWORD.");
  return address;
}

let loaded: typeof Driver | undefined;

export function neo4j(): typeof Driver {
  const bundle = assetPath("dist", "neo4j-driver.js");
  return (loaded ??= createRequire(bundle)(bundle) as typeof Driver);
}

/** The driver sends every number as a float, which neither LIMIT nor a reader of line numbers wants. */
export function withIntegers(value: unknown): unknown {
  if (typeof value === "number") return Number.isSafeInteger(value) ? neo4j().int(value) : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withIntegers);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withIntegers(part)]));
}

/** Connects, logs in, and lends `use` a session. Every failure of the driver comes out with its cause and fix. */
export async function withSession<Result>(
  mode: "READ" | "WRITE",
  use: (session: Session, serverVersion: string) => Promise<Result>,
): Promise<Result> {
  const address = neo4jAddress();
  const { NEO4J_USER, NEO4J_USERNAME, NEO4J_PASSWORD = "", NEO4J_DATABASE } = process.env;
  const [user, database] = [NEO4J_USER || NEO4J_USERNAME || "neo4j", NEO4J_DATABASE || undefined];
  const driver = neo4j().driver(address, neo4j().auth.basic(user, NEO4J_PASSWORD), {
    userAgent: `callweave/${buildInfo().version}`,
    telemetryDisabled: true,
    useBigInt: true,
    connectionTimeout: CONNECT_TIMEOUT_MS,
    connectionAcquisitionTimeout: CONNECT_TIMEOUT_MS + 1000,
    maxTransactionRetryTime: RETRY_MS,
  });
  try {
    const { agent = "Neo4j" } = await withoutLeakedSockets(address, () => driver.getServerInfo({ database }));
    return await use(driver.session({ database, defaultAccessMode: mode }), agent);
  } catch (error) {
    throw (error as Error).name === "Neo4jError" ? explain(error, address, user) : error;
  } finally {
    // This ends the session too, and with it whatever the server is still working on.
    await driver.close();
  }
}

/** The driver never closes a socket whose server accepts it and then says nothing, and the process could not end. */
async function withoutLeakedSockets<Result>(address: string, connect: () => Promise<Result>): Promise<Result> {
  const sockets: Socket[] = [];
  const note = (message: unknown): void => void sockets.push((message as { socket: Socket }).socket);
  subscribe("net.client.socket", note);
  try {
    return await connect();
  } catch (error) {
    const port = Number(new URL(address).port || DEFAULT_PORT);
    for (const socket of sockets) if (socket.remotePort === port && socket.bytesRead === 0) socket.destroy();
    throw error;
  } finally {
    unsubscribe("net.client.socket", note);
  }
}

/** The server's status code, such as `Neo.ClientError.Statement.SyntaxError`. */
export function statusOf(error: unknown): string {
  return String((error as { code?: string }).code);
}

function explain(error: unknown, address: string, user: string): CallweaveError {
  const [status, said] = [statusOf(error), shortened(messageOf(error), 600)];
  const fail = (message: string): CallweaveError => new CallweaveError("ENVIRONMENT", message);
  if (/Unauthorized|AuthenticationRateLimit/.test(status)) {
    return fail(`Neo4j at ${address} refused the login of "${user}". Check NEO4J_USER and NEO4J_PASSWORD.`);
  }
  if (/DatabaseNotFound/.test(status)) return fail(`Neo4j at ${address} has no such database. Check NEO4J_DATABASE.`);
  if (/Security/.test(status))
    return new CallweaveError("PERMISSION_DENIED", `Neo4j does not let "${user}" do this: ${said}`);
  if (status.startsWith("Neo.")) return fail(`Neo4j at ${address} says: ${said}`);
  const reason = /\b(E[A-Z_]{5,})\b|timed out|certificate/.exec(said)?.[0];
  return fail(
    `Neo4j at ${address} cannot be reached${reason ? ` (${reason})` : ""}. Check that it is running, and the scheme ` +
      "and Bolt port in NEO4J_URI. All that does not need Neo4j works without it.",
  );
}
