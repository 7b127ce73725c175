/**
 * An answer as text, for a reader who pays for each character: a summary first, rows grouped by file, and nothing said
 * that is the usual case. It is made from the JSON answer, so the two cannot disagree.
 */
import { takeUnsure } from "../present-unsure";
import type { Envelope } from "../tool";
import { ANSWERS } from "./answers";
import { anyData } from "./any-data";
import { byFile, section } from "./rows";

export function asText(tool: string, envelope: Envelope): string {
  if (!envelope.ok) {
    const { code, message, candidates } = envelope.error;
    return [`${code}: ${message}`, ...(Array.isArray(candidates) ? anyData(candidates) : [])].join("\n");
  }
  const { data, meta } = envelope;
  const lines = Object.hasOwn(ANSWERS, tool) ? ANSWERS[tool]!(data as never, meta) : anyData(data);
  const { unsure, warnings } = takeUnsure(meta);
  const places = byFile(
    unsure.places,
    ({ file }) => file,
    ({ line, why }) => `${line} ${why}`,
  );
  return [
    ...(lines.length > 0 ? lines : ["Nothing found."]),
    ...(meta.next_offset === undefined
      ? []
      : [`${meta.count} of ${meta.total} shown. For more, pass offset=${meta.next_offset}.`]),
    ...section(
      `unsure${unsure.total > unsure.places.length ? `, ${unsure.places.length} of ${unsure.total}` : ""}`,
      places,
    ),
    ...warnings.map((warning) => `! ${warning}`),
  ].join("\n");
}
