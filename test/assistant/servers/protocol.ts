import { z } from "zod";
import type { Received } from "./serve";

export type Said = { text: string; finish?: string } | { calls: [name: string, args: string][] };

/** One API, as its documentation describes it. */
export interface Protocol {
  /** Why the real service would answer 400. */
  faults(request: Received): string[];
  /** The server-sent events of one reply. `turn` numbers the ids and signatures. */
  events(said: Said, turn: number): object[];
}

export const TOOL_NAME = z.string().regex(/^[\w-]{1,64}$/);
export const OBJECT_SCHEMA = z.looseObject({ type: z.literal("object") });
export const JSON_OBJECT = z.string().refine((text) => {
  try {
    return JSON.parse(text)?.constructor === Object;
  } catch {
    return false;
  }
}, "is no JSON object");

export const pieces = (text: string) => text.match(/[^]{1,7}/g) ?? [];

export const faultsOf = (schema: z.ZodType, body: unknown) =>
  schema.safeParse(body).error?.issues.map(({ path, message }) => `${path.join(".")}: ${message}`) ?? [];

export const faultIf = (isFaulty: unknown, message: string) => (isFaulty ? [message] : []);
