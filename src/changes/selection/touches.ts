import type { ActivityTrace, TracedState } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import type { Effects } from "./effects";
import type { Scene } from "./scene";

export interface Touch {
  reason: string;
  /** The same, said of a test. */
  told: string;
}

/**
 * Whether a test, an import or a fixture ran or read something that the change alters.
 * @param state The one that the effects were worked out for.
 */
export function touchOf(trace: ActivityTrace, effects: Effects, scene: Scene, state: TracedState): Touch | undefined {
  const { code, bodies, data } = effects;
  for (const [id, reason] of code) {
    if (!trace.symbols.has(id)) continue;
    const lines = bodies.has(id) && !trace.lost ? scene.editedLines(state, trace.state, id) : null;
    if (lines && !trace.ranAnyLine(fileOfNode(id), lines)) continue;
    const told = reason.startsWith(`${id} `)
      ? `it ran ${id}, which${reason.slice(id.length)}`
      : `it ran ${id}: ${reason}`;
    return { reason, told };
  }
  const file = trace.dataFiles.find((path) => data.has(path));
  return file === undefined ? undefined : { reason: data.get(file)!, told: `it read ${file}: ${data.get(file)}` };
}
