/**
 * Values flow in one large cycle through much of a project, so an edit seems to reach most files and changes few. The
 * answers that cross functions are therefore gates: what a function returns, what a member holds, what callers pass and
 * what subclasses override. Each leaves a digest, and staleness passes it only if it comes out differently.
 */
import { getOrCreate, groupBy } from "../../model/collections";
import { hashText, mix } from "../../model/hash";
import { type FlowCell, OVERFLOW, type Solver } from "../flow/solver";
import { LIMITED, RETURNED, type Value } from "../flow/values";
import type { Program } from "../program/program";
import { Entity, type Unit } from "../program/unit";
import type { DigestTable } from "./digest-table";
import { textKey, Topic } from "./keys";

export type Answer = readonly Value[] | readonly Entity[];

export interface Question {
  topic: Topic;
  entity: Entity;
  detail: string;
}

export class Gates {
  private unrecorded: { key: number; question: Question; answer: { value: Answer } }[] = [];

  constructor(
    private readonly program: Program,
    private readonly digests: DigestTable,
  ) {}

  /** For the computation that runs under the key, where its answer is final at once. */
  answer<T extends Answer>(key: number, question: Question, compute: () => T): T {
    if (question.entity.unit.isLibrary) return compute();
    const value = this.program.tracker.runAsGate(key, compute);
    this.unrecorded.push({ key, question, answer: { value } });
    return value;
  }

  /** The same for a cell of the flow, whose value need not be final before `record`. */
  cell(solver: Solver, key: number, question: Question, compute: (out: Value[]) => void): FlowCell {
    if (question.entity.unit.isLibrary) return solver.create(key, compute);
    const answer = solver.create(key, (out) => this.program.tracker.runAsGate(key, () => compute(out)));
    this.unrecorded.push({ key, question, answer });
    return answer;
  }

  /** @param areWhole false after a failure, which leaves answers half done */
  record(areWhole = true): void {
    for (const { key, question, answer } of this.unrecorded) {
      const { topic, entity, detail } = question;
      const hash = areWhole ? hashOf(answer.value) : 0;
      this.digests.set(key, { file: entity.unit.module.key, entity: entity.key, topic, detail, hash });
    }
    this.unrecorded = [];
  }

  /**
   * Tells whether a gate's answer differs from the one on record, or may. Use it up before the next `record`.
   * @param edited the keys that the update changed itself
   */
  judge(edited: ReadonlySet<number>, ask: (question: Question) => Answer): (key: number) => boolean {
    const paths = groupBy(this.program.paths, (path) => textKey(Topic.Body, path));
    const entities = new Map<Unit, Map<number, Entity[]>>();
    // Whoever is handed a declaration reads it, and counts on the answer to depend on its shape.
    const isEdited = (entity?: Entity): boolean => !!entity && (edited.has(entity.key) || isEdited(entity.parent));
    const isUncertain = (part?: Value | Entity): boolean =>
      part instanceof Entity
        ? isEdited(part)
        : !!part && (part.module !== undefined || isEdited(part.entity) || isUncertain(part.inner));
    const workedOut = new Set<number>();
    let noted = 0;
    return (key) => {
      const digest = this.digests.get(key);
      const unit = digest && this.program.unit(only(paths.get(digest.file)) ?? "");
      const byKey = unit && getOrCreate(entities, unit, () => groupBy(unit.entities, (each) => each.key));
      const entity = digest && only(byKey?.get(digest.entity));
      if (!entity || isEdited(entity)) return true;
      const answer = ask({ ...digest, entity });
      while (noted < this.unrecorded.length) workedOut.add(this.unrecorded[noted++]!.key);
      // An answer that came by a short cut has not registered the gate's inputs again.
      return !workedOut.has(key) || hashOf(answer) !== digest.hash || answer.some(isUncertain);
    };
  }
}

/** Things that share a key cannot be told apart. */
function only<T>(items: readonly T[] | undefined): T | undefined {
  return items?.length === 1 ? items[0] : undefined;
}

/** The same in every process. Values are a set, and declarations come in an order that counts. */
function hashOf(answer: Answer): number {
  let hash = answer === OVERFLOW ? 1 : 2;
  for (const part of answer) hash = part instanceof Entity ? mix(hash, part.key) : (hash + hashOfValue(part)) | 0;
  return hash;
}

function hashOfValue(value: Value): number {
  const { kind, entity, mode, slot, key, inner } = value;
  const cause = value === LIMITED ? 1 : value === RETURNED ? 2 : 0;
  const hash = mix(mix(mix(mix(mix(1, kind), cause), mode), slot), entity?.key ?? 0);
  return mix(key === undefined ? hash : hashText(`${typeof key} ${key}`, hash), inner ? hashOfValue(inner) : 0);
}
