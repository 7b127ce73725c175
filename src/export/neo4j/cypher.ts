import type { Session } from "neo4j-driver-lite";
import { CallweaveError, messageOf, throwIfCancelled } from "../../model/errors";
import { shortened } from "../../model/wording";
import { SQL_LIMITS } from "../../sql/run-query";
import { checkPlan, checkText, cypherRefusal } from "./cypher-guard";
import { neo4j, statusOf, withIntegers, withSession } from "./server";

export interface CypherQuery {
  query: string;
  project: string;
  params: Record<string, unknown>;
  rowLimit: number;
  offset: number;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

export interface CypherResult {
  columns: string[];
  rows: unknown[][];
  hasMore: boolean;
  cutCells: number;
  warnings: string[];
  /** When the server's copy of the project was made. */
  pushedAt?: string;
}

/** Runs one reading statement in a read transaction, which is never committed. */
export function runCypherQuery(request: CypherQuery): Promise<CypherResult> {
  const { query, timeoutSeconds, signal } = request;
  checkText(query);
  const message = `The query was stopped after ${timeoutSeconds} s. Narrow it, bound its paths, or raise timeout_seconds.`;
  const timedOut = new CallweaveError("TIMEOUT", message);
  return withSession("READ", async (session) => {
    throwIfCancelled(signal);
    let [timer, cancel]: [NodeJS.Timeout?, (() => void)?] = [];
    // The server has the timeout too, but looks at it only every few seconds.
    const stopped = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(timedOut), timeoutSeconds * 1000);
      signal?.addEventListener("abort", (cancel = () => reject(new CallweaveError("CANCELLED", "Cancelled."))));
    });
    try {
      return await Promise.race([answer(session, request), stopped]);
    } catch (error) {
      throw /TransactionTimedOut/.test(statusOf(error)) ? timedOut : explain(error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel!);
    }
  });
}

async function answer(session: Session, request: CypherQuery): Promise<CypherResult> {
  const { query, project, params, rowLimit, offset, timeoutSeconds } = request;
  const values = withIntegers({ project, ...params }) as object;
  const transaction = await session.beginTransaction({ timeout: Math.ceil(timeoutSeconds * 1000) });
  const { summary } = await transaction.run(`EXPLAIN ${query}`, values);
  checkPlan(summary);
  const pushed = await transaction.run("MATCH (p:Project {name: $project}) RETURN p.complete, p.pushed_at", {
    project,
  });
  const warnings = summary.notifications
    .filter(({ code }) => /Unknown(Label|RelationshipType|PropertyKey)/.test(code))
    .map(({ description }) => description);
  if (pushed.records.length === 0) warnings.push(`"${project}" has not been pushed. Run \`callweave push\`.`);
  else if (!pushed.records[0]!.get(0))
    warnings.push(`The last push of "${project}" has not finished, so its graph may be a mix of old and new.`);

  const records = transaction.run(query, values);
  const result: CypherResult = { columns: [], rows: [], hasMore: false, cutCells: 0, warnings };
  let [seen, characters] = [0, 0];
  for await (const record of records) {
    if (seen++ < offset) continue;
    result.hasMore = result.rows.length === rowLimit || characters > SQL_LIMITS.resultCharacters;
    if (result.hasMore) break;
    const row = [...record.values()].map((value) => asJson(value, result));
    characters += JSON.stringify(row).length;
    result.rows.push(row);
  }
  return {
    ...result,
    columns: await records.keys(),
    pushedAt: (pushed.records[0]?.get(1) as string | null) ?? undefined,
  };
}

function asJson(value: unknown, result: { cutCells: number }): unknown {
  const convert = (part: unknown): unknown => asJson(part, result);
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "string" && value.length > SQL_LIMITS.cellCharacters) {
    result.cutCells++;
    return shortened(value, SQL_LIMITS.cellCharacters);
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(convert);
  const { isNode, isRelationship, isPath } = neo4j();
  const own = (properties: object): unknown =>
    convert(Object.fromEntries(Object.entries(properties).filter(([key]) => !key.startsWith("_"))));
  if (isNode(value)) return { labels: value.labels, properties: own(value.properties) };
  if (isRelationship(value)) return { type: value.type, properties: own(value.properties) };
  if (isPath(value))
    return convert([value.start, ...value.segments.flatMap(({ relationship, end }) => [relationship, end])]);
  // Times, durations and points know how to write themselves.
  if (Object.getPrototypeOf(value) !== Object.prototype) return String(value);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, convert(part)]));
}

function explain(error: unknown): unknown {
  const status = statusOf(error);
  if (/AccessMode|ForbiddenDueToTransactionType|NotSystemDatabase/.test(status))
    return cypherRefusal("a statement that writes");
  if (/Memory/.test(status)) {
    return new CallweaveError(
      "QUERY_REJECTED",
      "The query needs more memory than the server gives it. Filter earlier.",
    );
  }
  if (!/^Neo\.\w+\.Statement\./.test(status)) return error;
  // The rest quotes the query as it was sent, with EXPLAIN in front.
  const said = shortened(messageOf(error).split(/ \(line \d+, column/)[0]!, 600);
  return new CallweaveError("INVALID_ARGUMENT", `Neo4j says: ${said}. describe_schema lists the labels and examples.`);
}
