import { basename, resolve } from "node:path";
import type { z } from "zod";
import type { Project } from "../graph/project";
import { isTable } from "../config/settings";
import { CallweaveError, throwIfCancelled } from "../model/errors";
import { nearestWord } from "../model/nearest";
import { shortened } from "../model/wording";
import { availableTools, CATALOGUE } from "./catalogue";
import { failureEnvelope, millisecondsSince } from "./envelope";
import { runCypher } from "./queries/cypher";
import { withinSizeLimit } from "./size-limit";
import { asText } from "./text/as-text";
import { type Envelope, type Format, FORMATS, type Meta, type Tool, type ToolContext } from "./tool";

/** Runs a tool of the catalogue on the context's project. It never rejects. */
export async function runTool(name: string, args: unknown, context: ToolContext): Promise<Envelope> {
  const startedAt = performance.now();
  let envelope: Envelope;
  let offset: number | undefined;
  try {
    const tool = toolNamed(name);
    const { repo, format = "json", ...given } = givenArguments(args);
    if (!FORMATS.includes(format as Format))
      throw new CallweaveError("INVALID_ARGUMENT", 'format must be "json" or "text".');
    if (repo !== undefined) requireSameRepository(context.project, repo);
    const input = validated(tool, given);
    throwIfCancelled(context.signal);
    const lengthAsText = (data: unknown): number =>
      asText(name, { ok: true, data, meta: { duration_ms: 0, truncated: false, warnings: [] } }).length;
    const {
      data,
      count,
      total,
      truncated = false,
      warnings = [],
      meta: details,
    } = await tool.run(input, format === "text" ? { ...context, lengthAsText } : context);
    const meta: Meta = { duration_ms: millisecondsSince(startedAt), truncated, warnings, ...details };
    if (count !== undefined || Array.isArray(data)) meta.count = count ?? (data as unknown[]).length;
    if (total !== undefined) meta.total = total;
    offset = typeof input.offset === "number" ? input.offset : undefined;
    if (offset !== undefined && meta.count && offset + meta.count < (total ?? 0))
      meta.next_offset = offset + meta.count;
    envelope = { ok: true, data, meta };
  } catch (error) {
    envelope = failureEnvelope(error, startedAt);
  }
  const fitted = context.unlimited ? envelope : withinSizeLimit(envelope, offset);
  return isTable(args) && args.format === "text" ? { ...fitted, text: asText(name, fitted) } : fitted;
}

export function toolNamed(name: string): Tool {
  // Unlisted or not, run_cypher is the one to say what it lacks.
  const tool = [...CATALOGUE, runCypher].find((candidate) => candidate.name === name);
  if (tool) return tool;
  const candidates = availableTools().map((candidate) => candidate.name);
  const message = `There is no tool "${shortened(name, 80)}". The nearest is ${nearestWord(name, candidates)}.`;
  throw new CallweaveError("INVALID_ARGUMENT", message, { candidates });
}

/** Some models write null for every argument that they do not use. */
function givenArguments(args: unknown): Record<string, unknown> {
  if (args === undefined || args === null) return {};
  if (!isTable(args)) throw new CallweaveError("INVALID_ARGUMENT", "The arguments must be a JSON object.");
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null && value !== undefined));
}

/** A face with several roots has already chosen one. Any other must not answer for a root that it does not hold. */
function requireSameRepository({ root }: Project, repo: unknown): void {
  if (typeof repo !== "string") throw new CallweaveError("INVALID_ARGUMENT", "repo must be a string.");
  if (repo === basename(root) || resolve(root, repo) === root) return;
  throw new CallweaveError("GRAPH_NOT_FOUND", `"${shortened(repo, 200)}" is not open here. The root is ${root}.`);
}

/** An unknown argument is refused: ignoring a misspelt filter would give a wrong answer that looks right. */
function validated(tool: Tool, given: Record<string, unknown>): z.output<Tool["input"]> {
  const known = [...Object.keys(tool.input.shape), "repo", "format"];
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    const message = `${tool.name} has no argument "${shortened(unknown, 80)}". It takes ${known.join(", ")}.`;
    throw new CallweaveError("INVALID_ARGUMENT", message);
  }
  const parsed = tool.input.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 5).map(({ path, message }) => {
    if (path.length === 0) return message;
    return String(path[0]) in given ? `${path.join(".")}: ${message}` : `${path.join(".")} is required`;
  });
  throw new CallweaveError("INVALID_ARGUMENT", `Wrong arguments for ${tool.name}. ${problems.join("; ")}.`);
}
