import { counted, formatNumber, shortened } from "../model/wording";
import type { Envelope } from "./tool";

/** Agents' clients cut or refuse longer answers, without telling the model what is missing. */
export const MAX_ANSWER_CHARACTERS = 40_000;
/** Kept free for the notes that say what was cut. */
const ROOM_FOR_NOTES = 1_000;
const MAX_NOTES = 4;

type Container = Record<string, unknown>;

function sizeOf(value: unknown): number {
  return JSON.stringify(value)?.length ?? 0;
}

/** The first items whose JSON fits, and at least one, so that paging always moves on. */
export function leadingItems<Item>(items: Item[], room: number): Item[] {
  let used = 2;
  const firstTooMany = items.findIndex((item) => (used += sizeOf(item) + 1) > room);
  return firstTooMany < 0 ? items : items.slice(0, Math.max(1, firstTooMany));
}

/** The largest size that parts may keep so that together they fit: small parts stay whole. */
function fairShare(sizes: number[], room: number): number {
  const ascending = sizes.toSorted((a, b) => a - b);
  for (const [index, size] of ascending.entries()) {
    const share = Math.floor(room / (ascending.length - index));
    if (size > share) return share;
    room -= size;
  }
  return Infinity;
}

/** A copy that fits the room. Lists and texts lose their ends. */
function cut(value: unknown, room: number, path: string, notes: string[]): unknown {
  if (typeof value !== "string" && (typeof value !== "object" || value === null)) return value;
  if (sizeOf(value) <= room) return value;
  if (typeof value === "string") {
    let kept = shortened(value, Math.max(1, room));
    while (kept.length > 1 && sizeOf(kept) > room) {
      kept = shortened(value, Math.max(1, Math.floor((kept.length * room) / sizeOf(kept)) - 1));
    }
    notes.push(`${path} holds ${formatNumber(kept.length)} of ${counted(value.length, "character")}`);
    return kept;
  }
  if (Array.isArray(value)) {
    const kept = leadingItems(value, room);
    if (kept.length < value.length) notes.push(`${path} holds ${kept.length} of ${counted(value.length, "item")}`);
    return kept.length === 1 ? [cut(kept[0], room - 2, `${path}[0]`, notes)] : kept;
  }
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  const keysSize = entries.reduce((sum, [key]) => sum + sizeOf(key) + 2, 2);
  if (keysSize > room / 2) {
    const kept = leadingItems(entries, room).filter((entry) => sizeOf(entry) <= room);
    notes.push(`${path} holds ${kept.length} of ${counted(entries.length, "key")}`);
    return Object.fromEntries(kept);
  }
  const share = fairShare(
    entries.map(([, part]) => sizeOf(part)),
    room - keysSize,
  );
  return Object.fromEntries(
    entries.map(([key, part]) => [key, cut(part, share, path ? `${path}.${key}` : key, notes)]),
  );
}

/** The list that `count` speaks of: the data itself, or one of its fields. */
function pagedList(data: unknown, count: number | undefined): ((data: unknown) => unknown[]) | undefined {
  if (Array.isArray(data)) return (other) => other as unknown[];
  const [key] = Object.entries(data ?? {}).find(([, part]) => Array.isArray(part) && part.length === count) ?? [];
  return key === undefined ? undefined : (other) => ((other as Container)[key] ?? []) as unknown[];
}

/** Cuts any answer to the limit and says what is missing. `offset` is given for a tool that can page. */
export function withinSizeLimit(envelope: Envelope, offset: number | undefined): Envelope {
  if (sizeOf(envelope) <= MAX_ANSWER_CHARACTERS) return envelope;
  const notes: string[] = [];
  const fitted = cut(envelope, MAX_ANSWER_CHARACTERS - ROOM_FOR_NOTES, "", notes) as Envelope;
  if (!envelope.ok || !fitted.ok) return fitted;

  const meta = { ...fitted.meta, truncated: true };
  let advice = "Narrow the question to see the rest.";
  const listIn = pagedList(envelope.data, envelope.meta.count);
  if (listIn && listIn(fitted.data).length < listIn(envelope.data).length) {
    meta.total ??= listIn(envelope.data).length;
    meta.count = listIn(fitted.data).length;
    if (offset !== undefined) {
      meta.next_offset = offset + meta.count;
      advice = `Pass offset=${meta.next_offset} for the next page.`;
    }
  }
  const cuts = notes.slice(0, MAX_NOTES).map((note) => shortened(note, 150));
  const note = `The answer was cut to ${formatNumber(MAX_ANSWER_CHARACTERS)} characters: ${cuts.join("; ")}. ${advice}`;
  return { ...fitted, meta: { ...meta, warnings: [...meta.warnings, note] } };
}
