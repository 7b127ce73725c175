import type { z } from "zod";
import type { Project } from "../graph/project";
import type { ErrorCode } from "../model/errors";
import type { TaskOptions } from "../model/progress";

export interface ToolContext extends TaskOptions {
  project: Project;
  /** Indexes a folder or a git URL. Only a face that can hold several roots open offers it. */
  indexRepository?: (source: string) => Promise<Project>;
  /** Lifts the size limit, for answers that a person reads. */
  unlimited?: boolean;
  /** How long the data will be in the format that was asked for. Left out, it is sent as JSON. */
  lengthAsText?: (data: unknown) => number;
}

export interface ToolResult<Data> {
  data: Data;
  /** How many items of a list `data` holds. */
  count?: number;
  /** How many there are in all, where `limit` or `offset` left some out. */
  total?: number;
  truncated?: boolean;
  /** Why the answer may be incomplete or stale. */
  warnings?: string[];
  /** Further fields for the envelope's `meta`, such as the id that a `symbol` argument stood for. */
  meta?: Record<string, unknown>;
}

/** Declared once. MCP, the CLI, the editor and the reference docs are all derived from it. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Data = unknown> {
  name: string;
  /** Tells an agent when to use it. */
  description: string;
  /** Without `repo` and `format`, which every tool takes. */
  input: Input;
  /** It may download and store something. All other tools only read this machine. */
  fetches?: true;
  run(args: z.output<Input>, context: ToolContext): ToolResult<Data> | Promise<ToolResult<Data>>;
}

export function defineTool<Input extends z.ZodObject, Data>(tool: Tool<Input, Data>): Tool<Input, Data> {
  return tool;
}

export interface Meta {
  duration_ms: number;
  count?: number;
  total?: number;
  /** The `offset` of the next page, where there is one. */
  next_offset?: number;
  truncated: boolean;
  warnings: string[];
  [detail: string]: unknown;
}

export const FORMATS = ["json", "text"] as const;
export type Format = (typeof FORMATS)[number];

/** With `text`, that is what was asked for, and all that is sent. */
export type Envelope<Data = unknown> =
  | { ok: true; data: Data; meta: Meta; text?: string }
  | {
      ok: false;
      error: { code: ErrorCode; message: string; [detail: string]: unknown };
      meta: { duration_ms: number };
      text?: string;
    };
